// Shows every picture in the chosen colour, and every colour with the chosen picture.
const form = document.getElementById("face-form");

form.addEventListener("change", () => {
  const chosen = form.querySelector("[name=picture]:checked + .face img");
  for (const picture of form.querySelectorAll("[name=colour] + .face img")) picture.src = chosen.src;
  for (const face of form.querySelectorAll("[name=picture] + .face")) {
    face.className = `face colour-${form.elements.colour.value}`;
  }
});
