import type { types } from 'mediasoup-client';
import { fromCallback, type CallbackActorLogic } from 'xstate';
import type { Api } from '#actors/shell/api.ts';
import type {
  BroadcastEvent,
  PublishCommand,
  PublishRequest,
} from '#machines/stream/broadcast.machine.ts';
import type { Capture } from '#machines/stream/camera.machine.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { releaseOn } from './connection.ts';
import { layersFor } from './constraints.ts';
import { createSender } from './send-tracks.ts';
import { loadDevice, watchTransport } from './webrtc.ts';

interface Publisher {
  api: Api;
  signal: AbortSignal;
  send: (event: BroadcastEvent) => void;
  /** The camera may be swapped while we connect. */
  capture: () => Capture;
  maxBitsPerSecond: () => number;
}

function tracksOf({ stream, microphoneProblem }: Capture): MediaStreamTrack[] {
  return microphoneProblem ? stream.getVideoTracks() : stream.getTracks();
}

function layersOf({ capture, maxBitsPerSecond }: Publisher, layers?: number) {
  return layersFor(capture(), { bitsPerSecond: maxBitsPerSecond(), layers });
}

/** A connection keeps its number of layers, so those that a new picture does not need rest. */
async function refitLayers(publisher: Publisher, sender: RTCRtpSender): Promise<void> {
  const parameters = sender.getParameters();
  const layers = layersOf(publisher, parameters.encodings.length);
  parameters.encodings.forEach((encoding, index) =>
    Object.assign(encoding, layers[index], { active: index < layers.length }),
  );
  await sender.setParameters(parameters);
}

function optionsFor(
  track: MediaStreamTrack,
  device: types.Device,
  encodings: RTCRtpEncodingParameters[],
): types.ProducerOptions {
  // The camera chart owns the tracks, and pausing must send nothing at all.
  const common = { track, stopTracks: false, disableTrackOnPause: false, zeroRtpOnPause: true };
  if (track.kind === 'audio') return common;
  // The server copies H.264 into HLS, and has to re-encode anything else.
  const codec = device.rtpCapabilities.codecs?.find(({ mimeType }) => /h264/i.test(mimeType));
  // Enough for every layer from the start, so that the picture does not begin small.
  const total = encodings.reduce((sum, { maxBitrate = 0 }) => sum + maxBitrate, 0);
  const codecOptions = { videoGoogleStartBitrate: Math.round((0.7 * total) / 1000) };
  return { ...common, codec, codecOptions, encodings };
}

async function connect(publisher: Publisher, replaces: string | null): Promise<types.Producer[]> {
  const { api, signal, send } = publisher;
  // Not aborted on leaving: only its answer says which claim to give back.
  const claim = await api(broadcastRoutes.openWebcam, {
    body: { replaces: replaces ?? undefined },
  });
  const { stream_name } = claim;
  if (signal.aborted) await api(broadcastRoutes.stop, { body: { stream_name } });
  signal.throwIfAborted();
  send({ type: 'publish.claimed', streamName: stream_name });

  const device = await loadDevice(claim.rtpCapabilities);
  const { transport, description: body } = createSender(device, claim.transport, signal);

  const producers: types.Producer[] = [];
  for (const track of tracksOf(publisher.capture())) {
    const producer = await transport.produce(optionsFor(track, device, layersOf(publisher)));
    releaseOn(signal, () => producer.pause());
    producers.push(producer);
  }
  await api(broadcastRoutes.startWebcam, { params: { stream_name }, body, signal });
  watchTransport(transport, producers[0]?.rtpSender?.transport, signal, () =>
    send({ type: 'publish.failed' }),
  );
  return producers;
}

async function swapTracks(publisher: Publisher, producers: types.Producer[]): Promise<void> {
  for (const track of tracksOf(publisher.capture())) {
    const producer = producers.find(({ kind }) => kind === track.kind);
    // An ended track has been overtaken by another change, whose own swap follows.
    if (!producer || track.readyState === 'ended') continue;
    await producer.replaceTrack({ track });
    if (track.kind === 'video' && producer.rtpSender)
      await refitLayers(publisher, producer.rtpSender);
  }
}

/** Sends the camera to the model's room while it runs. */
export function publishActivity(
  api: Api,
  maxBitsPerSecond: () => number,
): CallbackActorLogic<PublishCommand, PublishRequest> {
  return fromCallback(({ input, sendBack, receive }) => {
    const wanted = new AbortController();
    let { capture } = input;
    const publisher: Publisher = {
      api,
      maxBitsPerSecond,
      signal: wanted.signal,
      send: sendBack,
      capture: () => capture,
    };
    const fail = (error: unknown): void => publisher.send({ type: 'publish.failed', error });

    const connected = connect(publisher, input.replaces);
    connected.catch(fail);
    receive((command) => {
      capture = command.capture;
      connected.then((producers) => swapTracks(publisher, producers)).catch(fail);
    });
    return () => wanted.abort();
  });
}
