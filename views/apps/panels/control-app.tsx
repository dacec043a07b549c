import { Joystick } from 'lucide-react';
import { controlApp } from '#protocol/apps/catalogue/control-app.ts';
import { PATTERNS } from '#protocol/toys/rules.ts';
import { PerMinute } from '../../shows/parts.tsx';
import { t as toyText } from '../../toys/texts.ts';
import { Waveform } from '../../toys/Waveform.tsx';
import { defineLook } from '../look.ts';
import { Headline } from '../parts.tsx';
import { t } from '../texts.ts';

export default defineLook(controlApp, Joystick, function ControlApp({ settings }) {
  return (
    <>
      {settings.isInPublic && (
        <Headline>
          <PerMinute price={settings.pricePerMinute} />
        </Headline>
      )}
      {settings.isInPrivate && <p className="text-sm font-semibold">{t('panel.inPrivate')}</p>}
      <ul className="flex flex-wrap justify-between gap-2 text-xs text-muted">
        {PATTERNS.map((pattern) => (
          <li key={pattern} className="flex flex-col items-center gap-1">
            <Waveform pattern={pattern} />
            {toyText(`patterns.${pattern}`)}
          </li>
        ))}
      </ul>
      <p className="text-sm">{t('panel.turns', settings)}</p>
    </>
  );
});
