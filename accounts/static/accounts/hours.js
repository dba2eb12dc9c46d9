// Stops at the most quiet hours allowed, and says so, before the form would be refused.
{
  const hours = document.querySelector("[data-most-hours]");
  const status = document.querySelector("[data-hours-full]");
  const boxes = [...hours.querySelectorAll("input")];
  const count = () => {
    const full = boxes.filter((box) => box.checked).length >= Number(hours.dataset.mostHours);
    for (const box of boxes) box.disabled = full && !box.checked;
    status.textContent = full ? status.dataset.hoursFull : "";
  };
  hours.addEventListener("change", count);
  count();
}
