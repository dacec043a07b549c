import { Monitor, Smartphone } from 'lucide-react';
import type { ReactElement } from 'react';
import { logOutDevices } from '#actors/account/security.ts';
import type { Device } from '#protocol/account/security-routes.ts';
import { formatDate } from '../../locales/format.ts';
import { useAction } from '../../shell/useAction.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { t } from '../texts.ts';

const nameOf = ({ browser, system }: Device): string =>
  browser && system
    ? t('security.device', { browser, system })
    : (browser ?? system ?? t('security.unknownDevice'));

export function Devices({
  devices,
  onChange,
}: {
  devices: Device[];
  onChange: () => void;
}): ReactElement {
  const ending = useAction(logOutDevices, onChange);
  const logOut = (label: string, id?: string): ReactElement => (
    <Button
      variant="secondary"
      size={id ? 'sm' : 'md'}
      busy={ending.isBusy && ending.input?.body.id === id}
      onClick={() => ending.run({ body: { id } })}
    >
      {label}
    </Button>
  );
  return (
    <Section
      title={t('security.devices')}
      description={t('security.devicesLead')}
      action={devices.length > 1 && logOut(t('security.logOutOthers'))}
    >
      {ending.errorText && <Notice tone="error">{ending.errorText}</Notice>}
      <ul className="divide-y divide-line">
        {devices.map((device) => {
          const Icon = device.is_mobile ? Smartphone : Monitor;
          const seen = t('security.lastSeen', { date: formatDate(device.last_seen_at) });
          return (
            <li key={device.id} className="flex items-center gap-3 py-3 first:pt-0 last:pb-0">
              <Icon className="size-5 shrink-0 text-muted" />
              <div className="min-w-0 flex-1">
                <p className="text-sm font-medium">{nameOf(device)}</p>
                <p className="text-xs wrap-anywhere text-muted">
                  {[device.place, device.ip, seen].filter(Boolean).join(' · ')}
                </p>
              </div>
              {device.is_current ? (
                <Badge tone="success">{t('security.thisDevice')}</Badge>
              ) : (
                logOut(t('security.logOut'), device.id)
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
