import type { AddressInfo } from 'node:net';
import { once } from 'node:events';
import Fastify from 'fastify';
import { WebSocketServer } from 'ws';

export const TOY_ANSWERS = ['connected', 'toy disconnected'] as const;

export interface ToyStandIn {
  url: string;
  /** What the toy does now, each from 0 to 20. */
  output: () => { vibrate: number; rotate: number };
  setAnswer: (answer: string) => void;
  close: () => Promise<void>;
}

const STILL = { vibrate: 0, rotate: 0 };
const TOY_ID = 'c4a7d1e09b52';

interface LovenseCommand {
  command?: string;
  action?: string;
  timeSec?: number;
  toy?: string;
  apiVer?: number;
}

/** Lovense Remote's local interface on loopback, with one toy. */
export async function startLovenseStandIn(): Promise<ToyStandIn> {
  let isConnected = true;
  let running = { vibrate: 0, untilMs: 0 };

  function answer({ command, action = '', timeSec, toy = TOY_ID, apiVer }: LovenseCommand): object {
    if (command === 'GetToys') {
      const record = { id: TOY_ID, name: 'lush', nickName: '', battery: 80 };
      const toys = JSON.stringify({ [TOY_ID]: { ...record, status: isConnected ? '1' : '0' } });
      return { code: 200, type: 'OK', data: { toys, platform: 'pc', appType: 'remote' } };
    }
    const vibrate = action === 'Stop' ? 0 : Number(/^Vibrate:(\d+)$/.exec(action)?.[1]);
    const isTimed = timeSec !== undefined && (timeSec === 0 || timeSec > 1);
    if (command !== 'Function') return { code: 400, type: 'ERROR' };
    if (toy !== TOY_ID) return { code: 401, type: 'ERROR' };
    if (!isConnected) return { code: 402, type: 'ERROR' };
    if (!(vibrate <= 20) || !isTimed || apiVer !== 1) return { code: 404, type: 'ERROR' };
    running = { vibrate, untilMs: timeSec === 0 ? Infinity : Date.now() + timeSec * 1000 };
    return { code: 200, type: 'ok' };
  }

  const http = Fastify({ forceCloseConnections: true });
  http.addHook('onRequest', (_request, reply, done) => {
    reply.header('access-control-allow-origin', '*').header('access-control-allow-headers', '*');
    done();
  });
  http.options('/command', (_request, reply) => reply.code(204).send());
  http.post<{ Body: LovenseCommand }>('/command', ({ body }) => answer(body));
  return {
    url: await http.listen({ host: '127.0.0.1', port: 0 }),
    output: () => (Date.now() < running.untilMs ? { ...STILL, vibrate: running.vibrate } : STILL),
    setAnswer: (given) => void (isConnected = given === 'connected'),
    close: () => http.close(),
  };
}

interface ButtplugFields {
  Id: number;
  ProtocolVersionMajor?: number;
  DeviceIndex?: number;
  Command?: Partial<Record<'Vibrate' | 'Rotate', { Value: number }>>;
}

const DEVICE = {
  DeviceIndex: 0,
  DeviceName: 'Stand-in saddle',
  DeviceFeatures: {
    0: { FeatureIndex: 0, FeatureDescriptor: '', Output: { Vibrate: { Value: [0, 20] } } },
    1: { FeatureIndex: 1, FeatureDescriptor: '', Output: { Rotate: { Value: [-20, 20] } } },
  },
};

/** An Intiface server on loopback, speaking Buttplug 4. It drops a client that does not ping. */
export async function startIntifaceStandIn(maxPingMs = 10_000): Promise<ToyStandIn> {
  let isConnected = true;
  let output = STILL;
  const listing = (Id: number): object => ({
    DeviceList: { Id, Devices: isConnected ? { 0: DEVICE } : {} },
  });

  function answer(name: string, { Id, ...fields }: ButtplugFields): object {
    const error = (ErrorCode: number, ErrorMessage: string) => ({
      Error: { Id, ErrorCode, ErrorMessage },
    });
    if (name === 'RequestServerInfo') {
      if (fields.ProtocolVersionMajor !== 4) return error(1, 'Only protocol 4 is spoken.');
      const version = { ProtocolVersionMajor: 4, ProtocolVersionMinor: 0 };
      return { ServerInfo: { Id, ServerName: 'Stand-in', MaxPingTime: maxPingMs, ...version } };
    }
    if (name === 'RequestDeviceList') return listing(Id);
    if (name === 'StopCmd') output = STILL;
    else if (name === 'OutputCmd') {
      if (!isConnected || fields.DeviceIndex !== 0) return error(4, 'No such device.');
      const { Vibrate, Rotate } = fields.Command ?? {};
      output = {
        vibrate: Vibrate?.Value ?? output.vibrate,
        rotate: Rotate?.Value ?? output.rotate,
      };
    } else if (!['Ping', 'StartScanning', 'StopScanning'].includes(name))
      return error(3, `Unknown message ${name}.`);
    return { Ok: { Id } };
  }

  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  server.on('connection', (client) => {
    const silence = setTimeout(() => client.terminate(), maxPingMs);
    client.on('error', () => client.terminate());
    client.on('close', () => {
      clearTimeout(silence);
      output = STILL;
    });
    client.on('message', (frame: Buffer) => {
      try {
        const messages = JSON.parse(frame.toString()) as Record<string, ButtplugFields>[];
        for (const [name, fields] of messages.flatMap((one) => Object.entries(one))) {
          if (name === 'Ping') silence.refresh();
          client.send(JSON.stringify([answer(name, fields)]));
        }
      } catch {
        client.terminate();
      }
    });
  });
  await once(server, 'listening');
  return {
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
    output: () => output,
    setAnswer(given) {
      isConnected = given === 'connected';
      output = STILL;
      for (const client of server.clients) client.send(JSON.stringify([listing(0)]));
    },
    close() {
      for (const client of server.clients) client.terminate();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}
