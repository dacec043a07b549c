import { useSelector } from '@xstate/react';
import { Lock, Timer, Webcam } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { bindSpeedDate } from '#actors/match/speed-date.ts';
import { gender } from '#protocol/account/user.ts';
import { FREE_SECONDS } from '#protocol/match/speed-date.ts';
import { Page } from '../shell/Page.tsx';
import { useApp } from '../shell/useApp.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useSettings } from '../shell/useSettings.ts';
import { buttonClass } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { SelectField } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { DateStage } from './DateStage.tsx';
import { StartForm } from './StartForm.tsx';
import { dateText, t } from './texts.ts';

const STEPS = [
  ['camera', Webcam],
  ['minute', Timer],
  ['private', Lock],
] as const;

export default function SpeedDatePage(): ReactElement {
  const isModel = useIdentity().user.type === 'model';
  return (
    <Page title={dateText('title')} layout="wide">
      <div className="mx-auto flex max-w-5xl flex-col gap-4">
        <h1 className="font-display text-2xl font-bold">{dateText('title')}</h1>
        {isModel ? <OptIn /> : <Dates />}
      </div>
    </Page>
  );
}

function Dates(): ReactElement {
  const actor = useBoundActor(bindSpeedDate);
  const snapshot = useSelector(actor, (current) => current);
  const { genders } = snapshot.context;
  const isNew = useSettings().values.speeddate_started !== '1';
  const isDemo = useApp().config().demo !== null;
  const start = ({ meet }: Record<string, string>): void =>
    actor.send({
      type: 'date.start',
      genders: gender.options.filter((one) => meet === 'all' || meet === one),
    });

  return (
    <>
      <Card className="p-3 sm:p-5">
        <DateStage
          snapshot={snapshot}
          send={(event) => actor.send(event)}
          searching={dateText('searching')}
          start={
            <StartForm
              label={dateText('start')}
              context={snapshot.context}
              isBanned={snapshot.hasTag('banned')}
              onStart={start}
            >
              <p className="text-center font-display text-xl font-bold">{dateText('intro')}</p>
              {isNew && <p className="text-center text-sm text-muted">{t('rules')}</p>}
              <SelectField
                name="meet"
                label={t('meet')}
                defaultValue={genders.length === 1 ? genders[0] : 'all'}
              >
                {(['all', 'f', 'm', 't', 'c'] as const).map((choice) => (
                  <option key={choice} value={choice}>
                    {dateText(`genders.${choice}`)}
                  </option>
                ))}
              </SelectField>
            </StartForm>
          }
        />
      </Card>
      {isDemo && !snapshot.hasTag('matched') && <Notice>{dateText('demo')}</Notice>}
      {!snapshot.hasTag('on') && (
        <ol className="grid gap-3 md:grid-cols-3">
          {STEPS.map(([step, Icon]) => (
            <li key={step} className="flex gap-3 rounded-card bg-soft p-4">
              <Icon className="size-6 shrink-0 text-accent-ink" />
              <div>
                <h2 className="font-semibold">
                  {dateText(`steps.${step}.title`, { seconds: FREE_SECONDS })}
                </h2>
                <p className="text-sm text-muted">{dateText(`steps.${step}.text`)}</p>
              </div>
            </li>
          ))}
        </ol>
      )}
    </>
  );
}

/** A model's dates run in the console, where the private that follows is broadcast. */
function OptIn(): ReactElement {
  const { values, save } = useSettings();
  const isOn = values.speeddate_is_enabled === '1';
  return (
    <Card className="p-3 sm:p-5">
      <div className="mx-auto flex max-w-md flex-col gap-4 py-4">
        <p className="text-center font-display text-xl font-bold">{dateText('host.intro')}</p>
        <Switch
          label={dateText('host.switch')}
          hint={dateText('host.switchText')}
          checked={isOn}
          onChange={(event) => save({ speeddate_is_enabled: event.target.checked ? '1' : '0' })}
        />
        {isOn && (
          <Link to="/broadcast" className={buttonClass({ size: 'lg' })}>
            {dateText('host.console')}
          </Link>
        )}
      </div>
    </Card>
  );
}
