// On the pages of a browser that has push: checks its subscription once a visit.
import { renew } from "./subscription.js";

const CHECKED = "push-checked";
if (!sessionStorage.getItem(CHECKED)) {
  renew(document.getElementById("push-renewal").dataset.address).then(() => sessionStorage.setItem(CHECKED, "yes"));
}
