import { createActor } from 'xstate';
import { stopAll } from '#actors/room/socket.ts';
import type { App, Unsubscribe } from '#actors/shell/app.ts';
import { consoleLogMachine } from '#machines/diagnostics/console-log.machine.ts';
import type { Toast } from '#machines/shell/toasts.machine.ts';
import { diagnosticRoutes, MAX_LENGTH, type LogEntry } from '#protocol/diagnostics/routes.ts';
import { scrub } from '#protocol/diagnostics/scrub.ts';
import { isInPrivate, onPrivateChange } from './privates.ts';

const LEVELS = ['log', 'info', 'warn', 'error'] as const;

const clean = (text: string): string => scrub(text.slice(0, 4 * MAX_LENGTH)).slice(0, MAX_LENGTH);

/** Objects are never opened, since one may hold a message or an identity. */
function describe(value: unknown): string {
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  return value instanceof Object ? '[object]' : String(value);
}

function onConsole(listener: (entry: LogEntry) => void): Unsubscribe {
  const hear = (level: LogEntry['level'], values: unknown[]): void =>
    listener({ level, text: clean(values.map(describe).join(' ')) });
  const stopping = new AbortController();
  addEventListener('error', ({ message }) => hear('error', [message]), stopping);
  addEventListener('unhandledrejection', ({ reason }) => hear('error', [reason]), stopping);
  const restorers = LEVELS.map((level) => {
    const write = console[level].bind(console);
    console[level] = (...values: unknown[]) => {
      write(...values);
      hear(level, values);
    };
    return () => void (console[level] = write);
  });
  return stopAll([...restorers, () => stopping.abort()]);
}

function reportConsole(app: App): Unsubscribe {
  const machine = consoleLogMachine.provide({
    actions: {
      send: (_, { entries: logs }) =>
        void app.api(diagnosticRoutes.console, { body: { logs } }).catch(() => {}),
    },
  });
  const log = createActor(machine, { inspect: app.inspect }).start();
  let stopListening: Unsubscribe | undefined;
  function decide(): void {
    const isWanted = app.identity().user.log_console || isInPrivate();
    log.send({ type: isWanted ? 'logging.wanted' : 'logging.unwanted' });
    stopListening?.();
    stopListening = isWanted
      ? onConsole((entry) => log.send({ type: 'console.wrote', entry }))
      : undefined;
  }
  decide();
  const stops = [app.onIdentity(decide), onPrivateChange(decide)];
  return stopAll([...stops, () => stopListening?.(), () => log.stop()]);
}

/** A key goes without its values. A notice that stays in finished words is a message from staff. */
function contentOf({ text, appearance, sticky }: Toast): string {
  if (typeof text !== 'string') return text.key;
  return sticky && appearance === 'info' ? '[message]' : clean(text);
}

function reportToasts(app: App): Unsubscribe {
  let reported = app.toasts.getSnapshot().context.lastId;
  const watching = app.toasts.subscribe(({ context: { toasts, lastId } }) => {
    const fresh = toasts.filter(({ id }) => id > reported);
    reported = lastId;
    const { type, suspension_date } = app.identity().user;
    if (type === 'guest' || suspension_date) return;
    for (const toast of fresh) {
      const url = location.pathname.slice(0, MAX_LENGTH);
      const body = { appearance: toast.appearance, content: contentOf(toast), url };
      app.api(diagnosticRoutes.toast, { body }).catch(() => {});
    }
  });
  return () => watching.unsubscribe();
}

/** Runs while someone is logged in. A report that fails is dropped, and never makes another. */
export const startReports = (app: App): Unsubscribe =>
  stopAll([reportConsole(app), reportToasts(app)]);
