import { Megaphone } from 'lucide-react';
import { announce } from '#protocol/apps/catalogue/announce.ts';
import { defineLook } from '../look.ts';
import { Aside } from '../parts.tsx';
import { t } from '../texts.ts';

export default defineLook(announce, Megaphone, function Announce({ settings }) {
  return (
    <>
      {settings.messages.map(({ text }, index) => (
        <p key={index} className="rounded-control bg-accent-soft p-2.5 text-sm wrap-anywhere">
          {text}
        </p>
      ))}
      <Aside>{t('panel.every', settings)}</Aside>
    </>
  );
});
