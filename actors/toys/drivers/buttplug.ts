import {
  ButtplugBrowserWebsocketClientConnector,
  ButtplugClient,
  DeviceOutput,
  OutputType,
  type ButtplugClientDevice,
} from 'buttplug';
import { ANSWER_MS, deviceOf, stepsOf, type Line } from './driver.ts';

const MOTORS = [
  { ability: 'vibrate', type: OutputType.Vibrate, command: DeviceOutput.Vibrate },
  { ability: 'rotate', type: OutputType.Rotate, command: DeviceOutput.Rotate },
] as const;

/** The library's own `hasOutput` needs iterator helpers, which older browsers lack. */
const motorsOf = ({ features }: ButtplugClientDevice) =>
  MOTORS.filter(({ type }) => [...features.values()].some((feature) => feature.hasOutput(type)));

/** The library never pings, and a server that asks for pings would drop it. */
class PingingClient extends ButtplugClient {
  ping = (): Promise<void> => this.sendMsgExpectOk({ Ping: { Id: 1 } });
}

/** The library leaves a call pending when its socket closes. */
function inTime<Result>(call: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('Intiface did not answer.')), ANSWER_MS);
    call.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** An Intiface server, which itself stops every toy when its client goes away. */
export async function openButtplug(address: string): Promise<Line> {
  const client = new PingingClient('Footlight');
  const connector = new ButtplugBrowserWebsocketClientConnector(address);
  try {
    await inTime(client.connect(connector).then(client.startScanning));
  } catch (error) {
    await connector.disconnect();
    throw error;
  }
  const maxPingMs = client.serverInfo?.maxPingTime ?? 0;
  const ping = (): void => void client.ping().catch(connector.disconnect);
  const pings = maxPingMs > 0 ? setInterval(ping, maxPingMs / 3) : undefined;

  const toys = () => [...client.devices.values()];

  return {
    async read() {
      await inTime(client.ping());
      const usable = toys().filter((toy) => motorsOf(toy).length > 0);
      const found = usable.map(({ index, name }) => ({ id: `${index}`, name, battery: null }));
      const abilities = new Set(usable.flatMap(motorsOf).map(({ ability }) => ability));
      return deviceOf('buttplug', found, [...abilities]);
    },
    async set(output) {
      if (output.vibrate === 0 && output.rotate === 0) return inTime(client.stopAllDevices());
      const features = toys().flatMap((toy) => [...toy.features.values()]);
      // The library's percentages span the whole range, where 0% of a rotation is full reverse.
      const commands = features.flatMap((feature) =>
        MOTORS.flatMap(({ ability, type, command }) => {
          const steps = feature.output(type)?.valueRange[1];
          return steps ? feature.runOutput(command.value(stepsOf(output[ability], steps))) : [];
        }),
      );
      await inTime(Promise.all(commands));
    },
    close() {
      clearInterval(pings);
      return connector.disconnect();
    },
  };
}
