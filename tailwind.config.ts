import type { Config } from 'tailwindcss';

/** The colours of views/ui/tokens.css. Each gives `bg-NAME`, `text-NAME`, `border-NAME` and so on. */
const colours = [
  ...[
    'canvas',
    'surface',
    'raised',
    'soft',
    'line',
    'line-strong',
    'ink',
    'muted',
    'stage',
    'live',
  ],
  ...['accent', 'accent-hover', 'accent-ink', 'accent-soft', 'on-accent'],
  ...['success', 'danger', 'warning', 'info'].flatMap((name) => [name, `${name}-soft`]),
];

export default {
  theme: {
    extend: {
      colors: Object.fromEntries(colours.map((name) => [name, `var(--${name})`])),
      fontFamily: { sans: 'var(--font-text)', display: 'var(--font-heading)' },
      borderRadius: { control: '0.625rem', card: '1rem' },
      boxShadow: {
        card: '0 1px 3px var(--shadow)',
        overlay: '0 16px 48px -8px var(--shadow), 0 2px 8px var(--shadow)',
        glow: '0 6px 24px -8px var(--accent)',
      },
      keyframes: {
        fade: { from: { opacity: '0' } },
        reel: { from: { transform: 'translateY(-90%)' } },
        tumble: { from: { transform: 'translateX(-10rem) rotate(-2turn)' } },
        launch: { from: { bottom: '0%' } },
        rise: { from: { opacity: '0', transform: 'translateY(0.75rem)' } },
      },
      animation: {
        reel: 'reel 1s ease-out',
        tumble: 'tumble 0.9s ease-out',
        launch: 'launch 2s ease-in-out',
        fade: 'fade 150ms ease-out',
        rise: 'rise 200ms ease-out',
      },
    },
  },
} satisfies Config;
