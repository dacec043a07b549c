import { useState, type ReactElement } from 'react';
import { choose, loadChoices } from '#actors/notifications/calls.ts';
import type { AlertChoices } from '#protocol/notifications/routes.ts';
import { NOTIFICATION_KINDS, NOTIFY_CHANNELS } from '#protocol/notifications/rules.ts';
import { MessageChoices } from '../inbox/MessageChoices.tsx';
import { useAction } from '../shell/useAction.ts';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { Phone } from './Phone.tsx';
import { PushSwitch } from './PushSwitch.tsx';
import { t } from './texts.ts';

export default function ChoicesScreen(): ReactElement {
  const resource = useResource(loadChoices);
  return (
    <Loaded resource={resource}>
      {(data) => (
        <>
          <Choices data={data} onChange={resource.reload} />
          <PushSwitch />
          {data.isSmsOffered && (
            <Phone key={data.phone} phone={data.phone} onChange={resource.reload} />
          )}
          <MessageChoices />
        </>
      )}
    </Loaded>
  );
}

function Choices({ data, onChange }: { data: AlertChoices; onChange: () => void }): ReactElement {
  // A tick stays as it was set until the choices have been fetched again.
  const [outdated, setOutdated] = useState<AlertChoices>();
  const save = useAction(choose, onChange);
  const pending = save.isBusy || (save.isDone && data === outdated) ? save.input : undefined;
  const channels = NOTIFY_CHANNELS.filter((name) => data.isSmsOffered || name !== 'isSmsEnabled');
  return (
    <Section title={t('choices.title')} description={t('choices.about')}>
      <table className="w-full text-sm">
        <thead className="text-xs text-muted">
          <tr>
            <th scope="col" className="pb-2 text-left font-medium">
              {t('choices.what')}
            </th>
            {channels.map((name) => (
              <th key={name} scope="col" className="w-14 pb-2 font-medium sm:w-28">
                {t(`channels.${name}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {NOTIFICATION_KINDS.map((kind) => {
            const notify = pending?.kind === kind ? pending.notify : data.choices[kind];
            return (
              <tr key={kind} className="border-t border-line">
                <th scope="row" className="py-3 text-left font-normal">
                  {t(`kinds.${kind}`)}
                </th>
                {channels.map((name) => (
                  <td key={name} className="text-center">
                    <input
                      type="checkbox"
                      aria-label={t('choices.for', {
                        channel: t(`channels.${name}`),
                        kind: t(`kinds.${kind}`),
                      })}
                      className="size-5 cursor-pointer align-middle accent-accent"
                      checked={notify[name]}
                      onChange={({ target }) => {
                        setOutdated(data);
                        save.run({ kind, notify: { ...notify, [name]: target.checked } });
                      }}
                    />
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      {save.errorText && <Notice tone="error">{save.errorText}</Notice>}
    </Section>
  );
}
