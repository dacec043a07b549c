import { Device, type types } from 'mediasoup-client';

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
let painter: number | undefined;

function resize(width: number, height: number): void {
  Object.assign(canvas, { width, height });
}

function startPainting(): MediaStream {
  const context = canvas.getContext('2d');
  resize(320, 180);
  painter = window.setInterval(() => {
    if (!context) return;
    context.fillStyle = 'teal';
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.strokeText(String(Date.now()), 20, 60);
  }, 50);
  return canvas.captureStream();
}

async function load(routerRtpCapabilities: types.RtpCapabilities): Promise<Device> {
  const device = await Device.factory();
  await device.load({ routerRtpCapabilities });
  return device;
}

async function publish(options: { codec: string; audio: boolean; replaces?: string }) {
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
  const [track] = startPainting().getTracks();
  // As for a slide, a busy machine then drops frames and keeps the size that the test chose.
  if (track) track.contentHint = 'detail';
  await transport.produce({ track, codec });
  if (options.audio) {
    const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
    await transport.produce({ track: microphone.getTracks()[0] });
  }
  await post(`/video/webcam/${opened.stream_name}/start`, body);
  return opened.stream_name;
}

async function watch(username: string): Promise<void> {
  const { stream, rtpCapabilities } = await post<{
    stream: { token: string };
    rtpCapabilities: types.RtpCapabilities;
  }>(`/video/play/${username}`, {});
  const { token } = stream;
  const device = await load(rtpCapabilities);
  const offer = await post<{
    transport: types.TransportOptions;
    consumers: types.ConsumerOptions[];
  }>('/video/viewers', { token, rtpCapabilities: device.rtpCapabilities });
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
  freeze: (): void => clearInterval(painter),
};
export type VideoPage = typeof browser;
Object.assign(window, { browser });
document.body.append(video);
