const SAMPLE_MS = 80;
const FLOOR_DB = -60;

/** Reports how loud a stream's microphone is, from 0 to 1, until the returned function is called. */
export function watchLevel(stream: MediaStream, onLevel: (level: number) => void): () => void {
  const audio = new AudioContext();
  const analyser = new AnalyserNode(audio, { fftSize: 4096 });
  audio.createMediaStreamSource(stream).connect(analyser);
  const samples = new Float32Array(analyser.fftSize);

  const timer = setInterval(() => {
    analyser.getFloatTimeDomainData(samples);
    const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    onLevel(Math.min(1, Math.max(0, 1 - (20 * Math.log10(peak)) / FLOOR_DB)));
  }, SAMPLE_MS);
  // Some browsers keep a new audio context suspended until the first click.
  const wake = (): void => void audio.resume();
  document.addEventListener('click', wake, { once: true });

  return () => {
    clearInterval(timer);
    document.removeEventListener('click', wake);
    void audio.close();
  };
}
