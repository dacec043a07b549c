import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { loadBot, saveBot } from '#actors/ai/calls.ts';
import { AI_SUFFIX } from '#protocol/ai/records.ts';
import { useAction } from '../shell/useAction.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { Button, buttonClass } from '../ui/Button.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import { CharacterFields, characterOf } from './CharacterFields.tsx';
import { t } from './texts.ts';

export default function BotScreen(): ReactElement {
  const { username } = useIdentity().user;
  const own = useResource(loadBot, {});
  const saving = useAction(saveBot, own.reload);
  return (
    <Loaded resource={own}>
      {({ bot, messagePrice }) => (
        <Section
          title={username + AI_SUFFIX}
          description={t('bot.text', { count: messagePrice })}
          action={
            bot?.is_active && (
              <Link
                to={`/ai/${username}${AI_SUFFIX}`}
                className={buttonClass({ variant: 'secondary', size: 'sm' })}
              >
                {t('try')}
              </Link>
            )
          }
        >
          <form
            className="flex flex-col gap-4"
            onSubmit={(event) => {
              event.preventDefault();
              const values = valuesOf(event.currentTarget);
              saving.run({ body: { ...characterOf(values), consent: values.consent === 'on' } });
            }}
          >
            <CharacterFields saved={bot} />
            <Checkbox name="consent" label={t('bot.consent')} defaultChecked={bot?.is_active} />
            {saving.errorText && <Notice tone="error">{saving.errorText}</Notice>}
            {saving.isDone && (
              <Notice tone="success">{t(bot?.is_active ? 'bot.on' : 'bot.off')}</Notice>
            )}
            <Button type="submit" busy={saving.isBusy} className="self-end">
              {t('save')}
            </Button>
          </form>
        </Section>
      )}
    </Loaded>
  );
}
