// Tells the site this device's time zone: silently at sign-up, and on request in the settings.
{
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  for (const field of document.querySelectorAll("[data-browser-zone]")) field.value = zone;
  for (const button of document.querySelectorAll("[data-use-browser-zone]")) {
    const list = document.getElementById(button.dataset.useBrowserZone);
    const option = [...list.options].find(({ dataset }) => dataset.names.split(" ").includes(zone));
    button.hidden = !option || option.selected;
    button.addEventListener("click", () => {
      option.selected = true;
      list.focus();
      button.hidden = true;
    });
  }
}
