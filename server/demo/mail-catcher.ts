import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import type { CaughtMail } from '#protocol/demo/routes.ts';

const KEPT_MAILS = 200;

export interface MailCatcher {
  smtpUrl: string;
  /** Newest first. */
  mails: CaughtMail[];
  /** For the stand-ins of other messengers. */
  add: (mail: CaughtMail) => void;
  close: () => Promise<void>;
}

/** A real SMTP server on loopback that keeps what it is sent and passes nothing on. */
export async function startMailCatcher(port = 0): Promise<MailCatcher> {
  const mails: CaughtMail[] = [];
  function add(mail: CaughtMail): void {
    mails.unshift(mail);
    mails.splice(KEPT_MAILS);
  }

  const server = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onData(stream, { envelope }, done) {
      buffer(stream)
        .then((raw) => PostalMime.parse(raw))
        .then(({ from, subject = '', text = '', date = '' }) => {
          add({
            to: envelope.rcptTo.map(({ address }) => address).join(', '),
            from: from?.name,
            subject,
            text,
            date,
          });
          done();
        }, done);
    },
  });
  // A client that hangs up is reported as an error of the server.
  server.on('error', () => {});
  const listener = server.listen(port, '127.0.0.1');
  await once(listener, 'listening');
  return {
    smtpUrl: `smtp://127.0.0.1:${(listener.address() as AddressInfo).port}`,
    mails,
    add,
    close: () => new Promise((resolve) => server.close(resolve)),
  };
}
