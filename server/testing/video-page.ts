import { Device, type types } from 'mediasoup-client';
import { isLit, PATTERN, pixelAt, readNumber } from './frame-numbers.ts';

/**
 * Runs in Chromium: the least that a browser must do to publish and to watch. The server's tests
 * use it in place of the real player, so that nothing recovers or falls back behind their backs.
 */

/** Provided by the test, which makes the call with its own cookies. */
type Post = <Answer>(path: string, body: unknown) => Promise<Answer>;
const post: Post = (path, body) => (window as unknown as { post: Post }).post(path, body);

const canvas = document.createElement('canvas');
const video = Object.assign(document.createElement('video'), { muted: true, autoplay: true });
const transports: types.Transport[] = [];
const consumers: types.Consumer[] = [];
const numbersShown: number[] = [];
let painter: number | undefined;
let painted = 0;

function resize(width: number, height: number): void {
  Object.assign(canvas, { width, height });
}

function startPainting(width: number): MediaStream {
  const context = canvas.getContext('2d');
  resize(width, (width * 9) / 16);
  painter = window.setInterval(() => {
    if (!context) return;
    painted++;
    context.setTransform(canvas.width / PATTERN.bits, 0, 0, canvas.height / 2, 0, 0);
    for (let bit = 0; bit < PATTERN.bits; bit++) {
      for (const y of [0, 1]) {
        context.fillStyle = isLit(painted, (bit + 0.5) / PATTERN.bits, y) ? 'white' : 'black';
        context.fillRect(bit, y, 1, 1);
      }
    }
  }, 50);
  return canvas.captureStream();
}

function readFrames(): void {
  const { width, height } = PATTERN;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  video.requestVideoFrameCallback(function read() {
    video.requestVideoFrameCallback(read);
    context?.drawImage(video, 0, 0, width, height);
    const pixels = context?.getImageData(0, 0, width, height).data;
    const number = readNumber((x, y) => pixels?.[4 * pixelAt(x, y)] ?? 0);
    if (number !== undefined) numbersShown.push(number);
  });
}

async function load(routerRtpCapabilities: types.RtpCapabilities): Promise<Device> {
  const device = await Device.factory();
  await device.load({ routerRtpCapabilities });
  return device;
}

async function publish(options: {
  codec: string;
  audio: boolean;
  replaces?: string;
  simulcast?: boolean;
}) {
  const opened = await post<{
    stream_name: string;
    rtpCapabilities: types.RtpCapabilities;
    transport: types.TransportOptions;
  }>('/video/webcam', { replaces: options.replaces });
  const device = await load(opened.rtpCapabilities);
  const transport = device.createSendTransport(opened.transport);
  transports.push(transport);

  const body = { dtlsParameters: {}, tracks: [] as unknown[] };
  transport.on('connect', ({ dtlsParameters }, done) => {
    body.dtlsParameters = dtlsParameters;
    done();
  });
  transport.on('produce', ({ kind, rtpParameters }, done) => {
    body.tracks.push({ kind, rtpParameters });
    done({ id: kind });
  });
  const codec = device.rtpCapabilities.codecs?.find(({ mimeType }) => mimeType === options.codec);
  if (!codec) throw new Error(`This browser cannot send ${options.codec}.`);
  const [track] = startPainting(options.simulcast ? 640 : 320).getTracks();
  // As for a slide, a busy machine then drops frames and keeps the size that the test chose.
  if (track) track.contentHint = 'detail';
  const layers = [2, 1].map((by) => ({ scaleResolutionDownBy: by, maxBitrate: 300_000 / by }));
  const codecOptions = { videoGoogleStartBitrate: 1000 };
  await transport.produce({
    track,
    codec,
    ...(options.simulcast && { encodings: layers, codecOptions }),
  });
  if (options.audio) {
    const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
    await transport.produce({ track: microphone.getTracks()[0] });
  }
  await post(`/video/webcam/${opened.stream_name}/start`, body);
  return opened.stream_name;
}

async function watch(username: string, quality?: number): Promise<void> {
  const { stream, rtpCapabilities } = await post<{
    stream: { token: string };
    rtpCapabilities: types.RtpCapabilities;
  }>(`/video/play/${username}`, {});
  const { token } = stream;
  const device = await load(rtpCapabilities);
  const offer = await post<{
    transport: types.TransportOptions;
    consumers: types.ConsumerOptions[];
  }>('/video/viewers', { token, quality, rtpCapabilities: device.rtpCapabilities });
  const transport = device.createRecvTransport(offer.transport);
  transports.push(transport);
  transport.on('connect', ({ dtlsParameters }, done, fail) => {
    post(`/video/viewers/${transport.id}/connect`, { token, dtlsParameters }).then(done, fail);
  });
  const made = await Promise.all(offer.consumers.map((one) => transport.consume(one)));
  consumers.splice(0, consumers.length, ...made);
  video.srcObject = new MediaStream(made.map(({ track }) => track));
}

async function seen() {
  const received: Record<string, RTCInboundRtpStreamStats> = {};
  for (const consumer of consumers) {
    (await consumer.getStats()).forEach((stats: RTCInboundRtpStreamStats) => {
      if (stats.type === 'inbound-rtp') received[stats.kind] = stats;
    });
  }
  return {
    frames: received.video?.framesDecoded ?? 0,
    width: received.video?.frameWidth,
    audioPackets: received.audio?.packetsReceived ?? 0,
    isCut: consumers[0]?.rtpReceiver?.transport?.state === 'closed',
  };
}

const browser = {
  publish,
  watch,
  seen,
  resize,
  painted: (): number => painted,
  numbersShown: (): number[] => numbersShown,
  leave: (): void => transports.forEach((transport) => transport.close()),
  freeze: (): void => clearInterval(painter),
};
export type VideoPage = typeof browser;
Object.assign(window, { browser });
document.body.append(video);
readFrames();
