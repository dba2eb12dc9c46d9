// Offers this device's time zone in the settings, where it differs from the chosen one.
{
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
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
