// The scripts of a table's page.
import "./speech.js";
import "./updates.js";
import "./outbox.js";
import "./taps.js";
import "./poll.js";
import "./keys.js";
import "./drawers.js";
import "./chat.js";
import "./faces.js";
import "./count_up.js";
import "./sounds.js";
import "./playback.js";
