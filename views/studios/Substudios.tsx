import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { addSubstudio, closeSubstudio, setManager } from '#actors/studios/calls.ts';
import type { Substudio } from '#protocol/studios/records.ts';
import { AskButton } from '../ledger/AskButton.tsx';
import { Nothing, RowActions, UsernameField } from '../ledger/parts.tsx';
import { useIdentity } from '../shell/useIdentity.ts';
import { Section } from '../ui/Section.tsx';
import { NameField, type DeskProps } from './fields.tsx';
import { t } from './texts.ts';

function SubstudioItem({ sub, desk, onDone }: DeskProps & { sub: Substudio }): ReactElement {
  const me = useIdentity().user.username;
  const params = { id: sub.id };
  const count = desk.models.filter((model) => model.substudio_id === sub.id && model.terms).length;
  return (
    <li className="flex flex-col gap-3 rounded-control border border-line p-4">
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0">
          <h3 className="font-semibold wrap-anywhere">{sub.name}</h3>
          <p className="text-sm text-muted">{t('subs.models', { count })}</p>
        </div>
        {desk.is_owner && (
          <RowActions>
            <AskButton
              label={t('subs.appoint')}
              description={t('subs.appointAbout')}
              command={setManager}
              request={({ username = '' }) => ({ params, body: { username, is_manager: true } })}
              onDone={onDone}
            >
              {(field) => <UsernameField field={field} />}
            </AskButton>
            <AskButton
              danger
              label={t('subs.close')}
              description={t('subs.closeAbout')}
              command={closeSubstudio}
              request={() => ({ params })}
              onDone={onDone}
            />
          </RowActions>
        )}
      </div>
      {sub.managers.map((username) => (
        <div
          key={username}
          className="flex items-center justify-between gap-3 border-t border-line pt-3 text-sm"
        >
          {t('subs.manager', { username })}
          {(desk.is_owner || username === me) && (
            <AskButton
              variant="ghost"
              label={t(desk.is_owner ? 'subs.dismiss' : 'subs.resign')}
              description={t('subs.dismissAbout', { username })}
              command={setManager}
              request={() => ({ params, body: { username, is_manager: false } })}
              onDone={onDone}
            />
          )}
        </div>
      ))}
    </li>
  );
}

export function Substudios({ desk, onDone }: DeskProps): ReactElement {
  const add = desk.is_owner && (
    <AskButton
      size="md"
      icon={Plus}
      label={t('subs.add')}
      command={addSubstudio}
      request={({ name = '' }) => ({ body: { name } })}
      onDone={onDone}
    >
      {(field) => <NameField field={field} />}
    </AskButton>
  );
  return (
    <Section title={t('subs.title')} description={t('subs.about')} action={add}>
      {desk.substudios.length === 0 ? (
        <Nothing>{t('subs.none')}</Nothing>
      ) : (
        <ul className="flex flex-col gap-3">
          {desk.substudios.map((sub) => (
            <SubstudioItem key={sub.id} {...{ sub, desk, onDone }} />
          ))}
        </ul>
      )}
    </Section>
  );
}
