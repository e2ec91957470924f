// Records speech as 16 kHz mono WAV. Browsers record in containers that the server cannot read.

const RATE = 16000;
const MOST_SECONDS = 30; // the server's limit

// Resolves once it is listening, to `stop()` and the promise of the `wav`.
export async function record() {
  if (!navigator.mediaDevices) throw new Error("browsers allow the microphone only on localhost or HTTPS");
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const recorder = new MediaRecorder(stream);
  const timer = setTimeout(() => recorder.stop(), MOST_SECONDS * 1000);
  const wav = new Promise((resolve) => (recorder.ondataavailable = resolve)).then(async ({ data }) => {
    clearTimeout(timer);
    for (const track of stream.getTracks()) track.stop();
    // Decoding resamples to the context's rate.
    const sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await data.arrayBuffer());
    return toWav(sound.getChannelData(0).subarray(0, MOST_SECONDS * RATE));
  });
  recorder.start();
  return { stop: () => recorder.stop(), wav };
}

function toWav(samples) {
  const pcm = Int16Array.from(samples, (sample) => Math.max(-1, Math.min(1, sample)) * 0x7fff);
  const [short, long] = [Uint16Array, Uint32Array].map((Type) => (value) => Type.of(value));
  const [isPcm, channels, bytesEach] = [1, 1, 2];
  const format = [short(isPcm), short(channels), long(RATE), long(RATE * bytesEach), short(bytesEach), short(8 * bytesEach)];
  const chunk = (name, ...parts) => new Blob([name, long(new Blob(parts).size), ...parts], { type: "audio/wav" });
  return chunk("RIFF", "WAVE", chunk("fmt ", ...format), chunk("data", pcm));
}
