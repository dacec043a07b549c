import { useState, type ReactElement } from 'react';
import { loadMailings, sendMailing, stopMailing, testMailing } from '#actors/mailings/calls.ts';
import {
  MAILING_LISTS,
  MAX_MAILING_LENGTH,
  type Mailing,
  type MailingDraft,
  type MailingList,
} from '#protocol/mailings/routes.ts';
import { useDraft } from '../brands/staff/useDraft.ts';
import { AskButton } from '../ledger/AskButton.tsx';
import { Nothing } from '../ledger/parts.tsx';
import { formatDate, formatNumber } from '../locales/format.ts';
import { useAction } from '../shell/useAction.ts';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { SelectField, TextField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { Table } from '../ui/Table.tsx';
import { TextArea } from '../ui/TextArea.tsx';
import { t } from './texts.ts';

const BLANK: MailingDraft = { list: 'news', subject: '', text: '', link: '' };
const TONES = { sending: 'info', sent: 'success', stopped: 'neutral' } as const;

function Writer(props: {
  readers?: Record<MailingList, number>;
  onSent: () => void;
}): ReactElement {
  const { readers, onSent } = props;
  const testing = useAction(testMailing);
  const { draft, text } = useDraft(BLANK, testing);
  const readersOf = (list: MailingList): string =>
    t('staff.readers', { count: readers?.[list] ?? 0 });
  return (
    <Section title={t('staff.write')} description={t('staff.writeAbout')}>
      <SelectField
        label={t('staff.list')}
        hint={readers && readersOf(draft.list)}
        {...text('list')}
      >
        {MAILING_LISTS.map((list) => (
          <option key={list} value={list}>
            {t(`lists.${list}`)}
          </option>
        ))}
      </SelectField>
      <TextField
        label={t('staff.subject')}
        hint={t('staff.subjectHint')}
        maxLength={120}
        {...text('subject')}
      />
      <TextArea rows={8} label={t('staff.text')} maxLength={MAX_MAILING_LENGTH} {...text('text')} />
      <TextField label={t('staff.link')} hint={t('staff.linkHint')} {...text('link')} />
      {testing.isDone && <Notice tone="success">{t('staff.tested')}</Notice>}
      {testing.errorText && !Object.keys(BLANK).some(testing.fieldError) && (
        <Notice tone="error">{testing.errorText}</Notice>
      )}
      <div className="flex flex-wrap justify-end gap-2">
        <Button
          variant="secondary"
          busy={testing.isBusy}
          onClick={() => testing.run({ body: draft })}
        >
          {t('staff.test')}
        </Button>
        <AskButton
          size="md"
          variant="primary"
          label={t('staff.send')}
          description={readersOf(draft.list)}
          disabled={!draft.subject.trim() || !draft.text.trim()}
          command={sendMailing}
          request={() => ({ body: draft })}
          onDone={onSent}
        />
      </div>
    </Section>
  );
}

function History({ mailings, reload }: { mailings: Mailing[]; reload: () => void }): ReactElement {
  return (
    <Table
      label={t('staff.history')}
      rows={mailings}
      keyOf={({ id }) => id}
      empty={<Nothing>{t('staff.none')}</Nothing>}
      columns={[
        {
          title: t('staff.subject'),
          cell: ({ subject }) => <span className="font-medium wrap-anywhere">{subject}</span>,
        },
        { title: t('staff.list'), cell: ({ list }) => t(`lists.${list}`) },
        { title: t('staff.started'), cell: ({ created_at }) => formatDate(created_at) },
        { title: t('staff.recipients'), cell: ({ recipients }) => formatNumber(recipients) },
        {
          title: t('staff.status'),
          cell: ({ id, state }) => (
            <span className="flex items-center gap-2">
              <Badge tone={TONES[state]}>{t(`staff.states.${state}`)}</Badge>
              {state === 'sending' && (
                <AskButton
                  danger
                  label={t('staff.stop')}
                  description={t('staff.stopText')}
                  command={stopMailing}
                  request={() => ({ params: { id } })}
                  onDone={reload}
                />
              )}
            </span>
          ),
        },
      ]}
    />
  );
}

export default function MailingsScreen(): ReactElement {
  const list = useResource(loadMailings, {});
  const [sent, setSent] = useState(0);
  function onSent(): void {
    setSent(sent + 1);
    list.reload();
  }
  return (
    <>
      <Writer key={sent} readers={list.data?.readers} onSent={onSent} />
      <Section
        title={t('staff.history')}
        action={
          <Button variant="ghost" onClick={list.reload}>
            {t('staff.refresh')}
          </Button>
        }
      >
        <Loaded resource={list}>
          {({ mailings }) => <History mailings={mailings} reload={list.reload} />}
        </Loaded>
      </Section>
    </>
  );
}
