// Quiet sounds, made by the browser. They are off until the player switches them on, on each device.
import { recall, remember } from "../site/storage.js";

const toggle = document.getElementById("sounds");
// Each note is [hertz, seconds from the start, seconds long].
const TUNES = {
  card: [[196, 0, 0.07]],
  turn: [[523, 0, 0.18], [784, 0.12, 0.3]],
  chat: [[880, 0, 0.12]],
  end: [[392, 0, 0.25], [523, 0.16, 0.25], [659, 0.32, 0.25], [784, 0.48, 0.7]],
};
const isOn = () => toggle?.getAttribute("aria-pressed") === "true";
let audio;

export function sound(name) {
  if (!isOn() || audio?.state !== "running") return;
  for (const [frequency, delay, length] of TUNES[name]) {
    const start = audio.currentTime + delay;
    const [note, volume] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.06, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}

// A browser lets a page make sound only after a tap or a key.
const wake = () => isOn() && (audio ??= new AudioContext()).resume();
for (const type of ["click", "keydown"]) document.addEventListener(type, wake);

toggle?.setAttribute("aria-pressed", recall("sounds") === "on");
toggle?.addEventListener("click", async () => {
  toggle.setAttribute("aria-pressed", !isOn());
  remember("sounds", isOn() ? "on" : "off");
  await wake();
  sound("turn");
});
