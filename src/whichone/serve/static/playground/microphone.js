// The button that records a turn.
import { call } from "../base.js";
import { once, report, waitFor } from "./talk.js";

const MOST_SECONDS = 29; // just under the server's limit
const RECOGNISING = 300; // seconds: the first recording may have to download the speech model

async function record(button) {
  if (!navigator.mediaDevices) throw new Error("browsers allow the microphone only on localhost or HTTPS");
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const recorder = new MediaRecorder(stream);
  const timer = setTimeout(() => recorder.stop(), MOST_SECONDS * 1000);
  Object.assign(button, { ariaPressed: "true", onclick: once(() => recorder.stop()) });
  const { data } = await new Promise((resolve) => {
    recorder.ondataavailable = resolve;
    recorder.start();
  });
  clearTimeout(timer);
  for (const track of stream.getTracks()) track.stop();
  Object.assign(button, { ariaPressed: "false", onclick: null });
  return data;
}

// `session()` is the conversation under way.
export function setUpMicrophone(button, session) {
  const listen = once(async () => {
    button.onclick = null;
    report("");
    try {
      const audio = await record(button);
      const heard = await waitFor(call("/api/transcribe", audio, RECOGNISING), "Recognising…");
      await session().say(heard);
    } catch (error) {
      report(`That was not heard: ${error.message}.`);
    }
    button.onclick = listen;
  });
  button.onclick = listen;
}
