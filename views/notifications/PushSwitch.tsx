import { useSelector } from '@xstate/react';
import type { ReactElement } from 'react';
import { subscribeToStandIn } from '#actors/notifications/calls.ts';
import { pushOf } from '#actors/notifications/push.ts';
import { describeFailure } from '../locales/failure.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { t } from './texts.ts';

export function PushSwitch(): ReactElement {
  const app = useApp();
  const push = pushOf(app);
  const snapshot = useSelector(push, (current) => current);
  const standIn = useAction(subscribeToStandIn);
  const { error } = snapshot.context;
  const hindrance = (['blocked', 'unsupported'] as const).find((tag) => snapshot.hasTag(tag));
  return (
    <Section
      title={t('push.title')}
      action={
        app.config().demo && (
          <Button size="sm" variant="secondary" busy={standIn.isBusy} onClick={() => standIn.run()}>
            {t('push.standIn')}
          </Button>
        )
      }
    >
      <Switch
        label={t('push.switch')}
        hint={t(`push.${hindrance ?? 'hint'}`)}
        error={error ? describeFailure(error) : standIn.errorText}
        checked={snapshot.hasTag('on')}
        disabled={snapshot.hasTag('unsupported')}
        onChange={({ target }) =>
          push.send({ type: target.checked ? 'push.enable' : 'push.disable' })
        }
      />
      {standIn.isDone && <Notice tone="success">{t('push.standInDone')}</Notice>}
    </Section>
  );
}
