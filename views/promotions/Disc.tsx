import type { ReactElement } from 'react';
import type { Prize } from '#protocol/promotions/routes.ts';

const FILLS = ['#ffb224', '#3b2a55', '#ffe0a3', '#6b4a9b'];
const TURNS = 5;
const SPIN_MS = 3200;

const pointAt = (degrees: number): string =>
  `${96 * Math.sin((degrees * Math.PI) / 180)} ${-96 * Math.cos((degrees * Math.PI) / 180)}`;

interface DiscProps {
  prizes: Prize[];
  /** The prize that the server drew, and how many spins this disc has shown. */
  index: number;
  round: number;
  onStop: () => void;
}

/** The picture of a wheel. It only acts out a draw, and the odds are listed beside it. */
export function Disc({ prizes, index, round, onStop }: DiscProps): ReactElement {
  const slice = 360 / prizes.length;
  const wedge =
    prizes.length === 1
      ? 'M0 -96A96 96 0 1 1 -0.01 -96Z'
      : `M0 0L${pointAt(-slice / 2)}A96 96 0 0 1 ${pointAt(slice / 2)}Z`;
  return (
    <svg aria-hidden viewBox="-104 -110 208 214" className="mx-auto w-full max-w-64">
      <circle r="101" fill="#a86200" />
      <g
        onTransitionEnd={onStop}
        className="ease-[cubic-bezier(0.15,0.7,0.1,1)] motion-reduce:duration-[1ms]!"
        style={{
          rotate: `${round * TURNS * 360 - index * slice}deg`,
          transitionProperty: 'rotate',
          transitionDuration: `${SPIN_MS}ms`,
        }}
      >
        {prizes.map(({ tokens }, place) => (
          <g key={place} transform={`rotate(${place * slice})`}>
            <path d={wedge} fill={FILLS[place % FILLS.length]} stroke="#a86200" />
            <text
              y="-62"
              textAnchor="middle"
              fontSize="19"
              fill={place % 2 ? '#fff' : '#3d2400'}
              className="font-display font-bold"
            >
              {tokens}
            </text>
          </g>
        ))}
      </g>
      <circle r="14" fill="#fff" stroke="#a86200" strokeWidth="3" />
      <path
        d="M-10 -108H10L0 -84Z"
        fill="#d92d4a"
        stroke="#fff"
        strokeWidth="2"
        strokeLinejoin="round"
      />
    </svg>
  );
}
