// A new password is typed only once, so it can be shown.
{
  const words = document.currentScript.dataset.show;
  for (const field of document.querySelectorAll("input[autocomplete=new-password]")) {
    const box = Object.assign(document.createElement("input"), { type: "checkbox" });
    const label = Object.assign(document.createElement("label"), { className: "check show-password" });
    label.append(box, words);
    field.parentElement.append(label);
    box.addEventListener("change", () => (field.type = box.checked ? "text" : "password"));
    // Browsers remember what was sent in a text field.
    field.form.addEventListener("submit", () => (field.type = "password"));
  }
}
