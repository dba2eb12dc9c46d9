// The scripts of a table's page.
import "./speech.js";
import "./updates.js";
import "./taps.js";
import "./poll.js";
import "./keys.js";
import "./drawers.js";
import "./strip.js";
import "./sounds.js";
import "./playback.js";
