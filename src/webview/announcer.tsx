import { useEffect, useRef, useState } from 'preact/hooks';
import type { EngineView, PositionView } from '../board/protocol';

const SETTLE_MS = 1000;

/** Tells screen readers each move at once, and the score when it has settled and when the search ends. */
export function Announcer({ position, engine }: { position: PositionView; engine?: EngineView }) {
  const [spoken, setSpoken] = useState({ positionId: position.id, text: '' });
  const latest = useRef(engine);
  latest.current = engine;

  useEffect(() => {
    const timer = setTimeout(() => {
      const line = latest.current?.lines[0];
      const move = line?.moves[0] ? ` ${latest.current?.threat ? 'Threat' : 'Best move'}: ${line.moves[0].san}.` : '';
      setSpoken({ positionId: position.id, text: line ? `${line.score.text}, ${line.score.words}.${move}` : '' });
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [position.id, engine?.status, engine?.threat, engine?.lines.length]);

  return (
    <div class="spoken">
      <p role="status" data-announces="move">
        {position.spokenMove}
      </p>
      <p role="status" data-announces="score">
        {engine && spoken.positionId === position.id ? spoken.text : ''}
      </p>
    </div>
  );
}
