import { assign, setup } from 'xstate';
import { effect, unboundActivity } from '../unbound.ts';

export const QUALITIES = ['360p', '480p', '720p', '1080p'] as const;
export type Quality = (typeof QUALITIES)[number];

/** What the model asked for. A device that is null is left to the browser. */
export interface CameraChoice {
  cameraId: string | null;
  microphoneId: string | null;
  facing: 'user' | 'environment';
  quality: Quality;
}

export type DeviceProblem =
  'insecure' | 'unsupported' | 'denied' | 'missing' | 'busy' | 'disconnected' | 'unknown';

export interface Device {
  id: string;
  label: string;
}

export interface Devices {
  cameras: Device[];
  microphones: Device[];
}

/** What the browser really gave. */
export interface Capture {
  stream: MediaStream;
  cameraId: string | null;
  microphoneId: string | null;
  width: number;
  height: number;
  /** False for a rear camera, whose preview must not be mirrored. */
  facesModel: boolean;
  /** Why there is no sound, or null when there is. */
  microphoneProblem: DeviceProblem | null;
}

export interface CameraContext {
  choice: CameraChoice;
  /** Once a preview has shown, no other device is opened unasked: it could show too much. */
  isChoiceFirm: boolean;
  devices: Devices;
  capture: Capture | null;
  problem: DeviceProblem | null;
  isMuted: boolean;
}

export type CaptureRequest = Pick<CameraContext, 'choice' | 'isChoiceFirm'>;

export type CameraEvent =
  | { type: 'camera.retry' }
  | { type: 'camera.choose'; choice: Partial<CameraChoice> }
  | { type: 'camera.flip' }
  | { type: 'microphone.toggle' }
  | { type: 'capture.opened'; capture: Capture }
  | { type: 'capture.failed'; problem: DeviceProblem }
  | { type: 'microphone.lost' }
  | { type: 'devices.listed'; devices: Devices }
  | { type: 'devices.changed' };

/** The model's camera and microphone. Publishing them is the `broadcast` chart's job. */
export const cameraMachine = setup({
  types: {
    input: {} as { choice: CameraChoice },
    context: {} as CameraContext,
    events: {} as CameraEvent,
    tags: {} as 'busy' | 'ready' | 'failed',
  },
  actors: {
    capture: unboundActivity<CaptureRequest>(),
    watchDevices: unboundActivity(),
  },
  guards: {
    hasMicrophone: ({ context }) => context.capture?.microphoneProblem === null,
    lacksMicrophone: ({ context }) => context.capture?.microphoneProblem !== null,
    hasSeveralCameras: ({ context }) => context.devices.cameras.length > 1,
    wasUnplugged: ({ context }) =>
      context.problem === 'missing' || context.problem === 'disconnected',
  },
  actions: {
    takeChoice: assign(({ context, event }) =>
      event.type === 'camera.choose' ? { choice: { ...context.choice, ...event.choice } } : {},
    ),
    takeCapture: assign(({ context: { choice } }, capture: Capture) => ({
      capture,
      isChoiceFirm: true,
      choice: {
        ...choice,
        cameraId: capture.cameraId,
        microphoneId: capture.microphoneId ?? choice.microphoneId,
      },
    })),
    dropMicrophone: assign({
      capture: ({ context: { capture } }) =>
        capture && { ...capture, microphoneId: null, microphoneProblem: 'disconnected' as const },
    }),
    turnAround: assign(({ context: { choice, capture } }): Partial<CameraContext> => ({
      choice: { ...choice, cameraId: null, facing: capture?.facesModel ? 'environment' : 'user' },
    })),
    applyMute: effect<Pick<CameraContext, 'capture' | 'isMuted'>>(),
    rememberChoice: effect<CameraChoice>(),
    announce: effect<Capture | null>(),
  },
}).createMachine({
  id: 'camera',
  description: 'Opens the camera and microphone that the model chose, and explains any failure.',
  context: ({ input }) => ({
    choice: input.choice,
    isChoiceFirm: false,
    devices: { cameras: [], microphones: [] },
    capture: null,
    problem: null,
    isMuted: false,
  }),
  invoke: { id: 'watchDevices', src: 'watchDevices' },
  initial: 'open',
  on: {
    'devices.listed': { actions: assign({ devices: ({ event }) => event.devices }) },
  },
  states: {
    open: {
      description: 'We hold the devices. Leaving releases them, even if the browser answers late.',
      invoke: {
        id: 'capture',
        src: 'capture',
        input: ({ context: { choice, isChoiceFirm } }) => ({ choice, isChoiceFirm }),
      },
      entry: [assign({ problem: null, capture: null }), { type: 'announce', params: null }],
      initial: 'asking',
      on: {
        'camera.choose': { target: 'open', reenter: true, actions: 'takeChoice' },
        'capture.failed': {
          target: 'failed',
          actions: assign({ problem: ({ event }) => event.problem }),
        },
      },
      states: {
        asking: {
          description: 'Waiting for the browser, which may be asking the model for permission.',
          tags: 'busy',
          on: {
            'capture.opened': {
              target: 'ready',
              actions: { type: 'takeCapture', params: ({ event }) => event.capture },
            },
          },
        },
        ready: {
          description: 'The preview shows. A muted microphone stays muted when devices change.',
          tags: 'ready',
          entry: [
            { type: 'applyMute', params: ({ context }) => context },
            { type: 'rememberChoice', params: ({ context }) => context.choice },
            { type: 'announce', params: ({ context }) => context.capture },
          ],
          on: {
            'camera.retry': { guard: 'lacksMicrophone', target: '#camera.open', reenter: true },
            'camera.flip': {
              guard: 'hasSeveralCameras',
              target: '#camera.open',
              reenter: true,
              actions: 'turnAround',
            },
            'microphone.toggle': {
              guard: 'hasMicrophone',
              actions: [
                assign({ isMuted: ({ context }) => !context.isMuted }),
                { type: 'applyMute', params: ({ context }) => context },
              ],
            },
            'microphone.lost': {
              description: 'The picture goes on without sound.',
              actions: [
                'dropMicrophone',
                { type: 'announce', params: ({ context }) => context.capture },
              ],
            },
          },
        },
      },
    },
    failed: {
      description: 'There is no picture. The model is told why and what to do.',
      tags: 'failed',
      entry: [assign({ capture: null }), { type: 'announce', params: null }],
      on: {
        'camera.retry': 'open',
        'camera.choose': { target: 'open', actions: 'takeChoice' },
        'devices.changed': { guard: 'wasUnplugged', target: 'open' },
      },
    },
  },
});
