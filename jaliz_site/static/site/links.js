// The buttons of templates/site/link_box.html: copy a link, or hand it to the device's share sheet.
document.documentElement.classList.toggle("can-share", "share" in navigator);

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  if (!button) return;
  const input = document.getElementById(button.dataset.copy ?? button.dataset.share);
  if (button.dataset.share) {
    // Closing the sheet rejects the promise, and is no fault.
    await navigator.share({ text: button.dataset.text, url: input.value }).catch(() => {});
    return;
  }
  input.select();
  // Plain HTTP on a home network has no clipboard API.
  const copied = await navigator.clipboard?.writeText(input.value).then(() => true, () => false);
  if (copied || document.execCommand("copy")) button.textContent = button.dataset.done;
  button.focus();
});
