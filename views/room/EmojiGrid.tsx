import { useState, type KeyboardEvent, type ReactElement } from 'react';
import { t } from './texts.ts';

const COLUMNS = 8;

/** Whole rows only, so that the arrow keys keep their column from one group to the next. */
const GROUPS = (
  [
    [
      'faces',
      '😀 😄 😁 😂 🤣 😊 🙂 😉 😍 🥰 😘 😋 😜 🤪 😏 😎 🤩 🥳 😇 😈 🤗 🤭 🤫 🤔 😳 🥺 😮 😅 😢 😭 😴 🙈',
    ],
    ['love', '❤️ 🧡 💛 💚 💙 💜 🖤 🤍 💕 💞 💖 💘 💝 💋 🌹 💐'],
    ['gestures', '👋 👍 👎 👏 🙌 🙏 🤝 💪 👌 ✌️ 🤞 🤟 🤘 👉 👈 👀'],
    ['party', '🔥 ✨ ⭐ 💯 🎉 🎁 🎈 👑 💎 💰 🏆 🎵 🎤 🎸 💃 🕺'],
    ['treats', '🥂 🍾 🍷 🍹 ☕ 🍰 🍓 🍒 ☀️ 🌙 🌈 🌸 🦋 🐱 🐶 🦄'],
  ] as const
).map(([name, list]) => ({ name, emoji: list.split(' ') }));
const ALL = GROUPS.flatMap(({ emoji }) => emoji);

const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -COLUMNS,
  ArrowDown: COLUMNS,
  Home: -ALL.length,
  End: ALL.length,
};

/** One tab stop, with the arrow keys inside. Screen readers name each emoji in their own language. */
export default function EmojiGrid({ onPick }: { onPick: (emoji: string) => void }): ReactElement {
  const [current, setCurrent] = useState(ALL[0]);

  function move(event: KeyboardEvent<HTMLElement>): void {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const next = Math.min(Math.max(ALL.indexOf(current ?? '') + step, 0), ALL.length - 1);
    event.currentTarget.querySelectorAll('button')[next]?.focus();
  }

  return (
    <div
      onKeyDown={move}
      className="size-full overflow-y-auto overscroll-contain [scrollbar-width:thin]"
    >
      {GROUPS.map(({ name, emoji }) => (
        <div key={name} role="group" aria-label={t(`emoji.${name}`)} className="grid grid-cols-8">
          <p aria-hidden className="col-span-full px-1.5 py-1 text-xs font-semibold text-muted">
            {t(`emoji.${name}`)}
          </p>
          {emoji.map((character) => (
            <button
              key={character}
              type="button"
              autoFocus={character === ALL[0]}
              tabIndex={character === current ? 0 : -1}
              onFocus={() => setCurrent(character)}
              onClick={() => onPick(character)}
              className="aspect-square cursor-pointer rounded-control text-xl -outline-offset-2 hover:bg-soft"
            >
              {character}
            </button>
          ))}
        </div>
      ))}
    </div>
  );
}
