import { expect, type Page, type WebSocketRoute } from '@playwright/test';
import { socketEvents } from '#protocol/realtime/events.ts';
import { decodeFrame, type Message } from '#protocol/realtime/wire.ts';

interface Line {
  socket: WebSocketRoute;
  /** What the real server has sent, and the page has not yet been given. */
  waiting: Message[];
}

/** Stands between the page and the real server's socket, and passes frames on only when told to. */
export async function tapWire(page: Page, address: (url: URL) => boolean) {
  const open = new Set<Line>();
  const said: Message[] = [];
  let opened = 0;

  await page.routeWebSocket(address, (socket) => {
    const line: Line = { socket, waiting: [] };
    const server = socket.connectToServer();
    let templates = {};
    opened += 1;
    open.add(line);
    server.onMessage((frame) => {
      const messages = decodeFrame(String(frame), templates, (entry) =>
        expect(entry).toBe('readable'),
      );
      templates =
        messages.find(([name]) => name === socketEvents.templates.name)?.[1].templates ?? templates;
      line.waiting.push(...messages);
    });
    socket.onMessage((frame) => {
      said.push(JSON.parse(String(frame)));
      server.send(frame);
    });
    socket.onClose(() => {
      open.delete(line);
      void server.close();
    });
  });

  const current = () => [...open].at(-1)!;
  const send = (message: Message) => current().socket.send(JSON.stringify(message));

  return {
    counts: () => ({ opened, open: open.size }),
    /** The payloads of the frames of one name that the page has sent. */
    said: ({ name }) => said.filter(([said]) => said === name).map(([, payload]) => payload),
    /** Waits for the server to send this event, and passes it on. */
    async pass({ name }) {
      const place = () => current()?.waiting.findIndex(([sent]) => sent === name) ?? -1;
      await expect.poll(place, `the server sends ${name}`).not.toBe(-1);
      send(current().waiting.splice(place(), 1)[0]);
    },
    /** Sends a frame in the server's place. */
    forge: async ({ name }, payload = {}) => send([name, payload]),
    async cut() {
      const line = current();
      open.delete(line);
      await line.socket.close();
    },
  };
}
