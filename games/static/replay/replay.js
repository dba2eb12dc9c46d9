// The address bar always holds the link to the move that is shown.
document.getElementById("table").addEventListener("table:updated", () => {
  const address = document.getElementById("move-link").getAttribute("href");
  history.replaceState(null, "", address);
  document.getElementById("keys-next").value = address;
});
