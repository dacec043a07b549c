import { Bath, BedDouble, CookingPot, Sofa, VideoOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import {
  giveConsent,
  removeCamera,
  switchOff,
  switchOn,
  withdrawConsent,
} from '#actors/houses/calls.ts';
import type { HouseCamera } from '#protocol/houses/records.ts';
import { useAction } from '../shell/useAction.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import { AskFirst } from './AskFirst.tsx';
import { t } from './texts.ts';

const ICONS = { living: Sofa, bedroom: BedDouble, kitchen: CookingPot, shower: Bath };
const TONES = { waiting: 'warning', off: 'neutral', allowed: 'success' } as const;

interface CameraCardProps {
  camera: HouseCamera;
  isResident: boolean;
  isStaff: boolean;
  onChange: () => void;
}

function Consent({ camera, onChange }: Pick<CameraCardProps, 'camera' | 'onChange'>): ReactElement {
  const { username, place, ownConsent } = camera;
  return (
    <AskFirst
      label={t(ownConsent ? 'camera.change' : 'camera.consent')}
      variant={ownConsent ? 'secondary' : 'primary'}
      title={t('consent.title')}
      description={t('consent.about')}
      confirmLabel={t('consent.save')}
      command={giveConsent}
      inputOf={(ticked) => ({
        params: { username },
        body: {
          allowsMovement: 'allowsMovement' in ticked,
          allowsWaking: 'allowsWaking' in ticked,
        },
      })}
      onDone={onChange}
    >
      <Checkbox
        required
        defaultChecked={ownConsent !== null}
        label={t('consent.agree', { name: username, place: t(`places.${place}`) })}
      />
      {(['allowsMovement', 'allowsWaking'] as const).map((name) => (
        <Checkbox
          key={name}
          name={name}
          defaultChecked={ownConsent?.[name]}
          label={t(`consent.${name}`)}
          hint={t('consent.optional')}
        />
      ))}
    </AskFirst>
  );
}

/** Getting off a camera takes one press, and asks nothing. */
export function CameraCard({
  camera,
  isResident,
  isStaff,
  onChange,
}: CameraCardProps): ReactElement {
  const { username, place, state, awaited, holds } = camera;
  const params = { username };
  const off = useAction(switchOff, onChange);
  const on = useAction(switchOn, onChange);
  const withdraw = useAction(withdrawConsent, onChange);
  const failure = off.errorText ?? on.errorText ?? withdraw.errorText;
  const Icon = ICONS[place];
  return (
    <li
      aria-label={username}
      className="flex flex-col gap-3 rounded-control border border-line p-3"
    >
      <div className="flex items-center gap-3">
        <span className="grid size-11 shrink-0 place-items-center rounded-control bg-accent-soft text-accent-ink">
          <Icon className="size-5" />
        </span>
        <div className="min-w-0 flex-1">
          <h3 className="font-semibold">{t(`places.${place}`)}</h3>
          <Link to={`/${username}`} className="link text-sm wrap-anywhere">
            {username}
          </Link>
        </div>
        <Badge role="status" tone={camera.isLive ? 'live' : TONES[state]}>
          {camera.isLive ? t('live') : t(`camera.states.${state}`)}
        </Badge>
      </div>
      <ul className="text-sm text-muted empty:hidden">
        {holds.map((hold) => (
          <li key={hold.username}>
            {t(`camera.held.${hold.reason}`, { name: hold.username || t('camera.staff') })}
          </li>
        ))}
        {awaited.length > 0 && <li>{t('camera.awaited', { names: awaited.join(', ') })}</li>}
      </ul>
      {failure && <Notice tone="error">{failure}</Notice>}
      <div className="flex flex-wrap gap-2">
        {holds.some(({ isOwn }) => isOwn) ? (
          <Button size="sm" variant="secondary" busy={on.isBusy} onClick={() => on.run({ params })}>
            {t('camera.switchOn')}
          </Button>
        ) : (
          <>
            <Button
              size="sm"
              variant="danger"
              icon={VideoOff}
              busy={off.isBusy}
              onClick={() => off.run({ params, body: { reason: 'privacy' } })}
            >
              {t('camera.switchOff')}
            </Button>
            <Button
              size="sm"
              variant="secondary"
              onClick={() => off.run({ params, body: { reason: 'visitor' } })}
            >
              {t('camera.visitor')}
            </Button>
          </>
        )}
        {isResident && <Consent {...{ camera, onChange }} />}
        {camera.ownConsent && (
          <Button
            size="sm"
            variant="secondary"
            busy={withdraw.isBusy}
            onClick={() => withdraw.run({ params })}
          >
            {t('camera.withdraw')}
          </Button>
        )}
        {isStaff && (
          <AskFirst
            danger
            variant="ghost"
            label={t('staff.removeCamera')}
            description={t('staff.removeCameraAbout', { name: username })}
            command={removeCamera}
            inputOf={() => ({ params })}
            onDone={onChange}
          />
        )}
      </div>
    </li>
  );
}
