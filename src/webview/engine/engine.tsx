import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import type { EngineView, PositionView, Preferences } from '../../board/protocol';
import { IconButton } from '../controls/icon';
import { prefer, send } from '../host';
import { Line, type OnPreview, ScoreChip, uciOf } from './line';

function statusOf(engine: EngineView | undefined, { engine: mode }: Preferences): ComponentChildren {
  if (mode === 'hidden') return 'Think for yourself';
  if (engine?.status === 'waiting') return 'Busy with a search to depth';
  const depth = engine?.depth === undefined ? undefined : `Depth ${engine.depth}`;
  if (mode === 'paused' && engine?.status !== 'searching') return depth ? `${depth} · paused` : 'Paused';
  if (!depth) return engine?.error ? 'Stopped' : 'Starting…';
  return (
    <>
      {depth}
      {engine?.speed && <span class="speed"> · {engine.speed}</span>}
    </>
  );
}

interface Props {
  position: PositionView;
  engine?: EngineView;
  preferences: Preferences;
  /** Holds the lines still, so that the move under the pointer stays there. */
  frozen: boolean;
  onPreview: OnPreview;
}

function Lines({ position, engine, preferences, frozen, onPreview }: Props) {
  const shown = useRef(engine);
  if (!frozen || shown.current?.threat !== engine?.threat || shown.current?.positionId !== position.id) {
    shown.current = engine;
  }
  const positionId = engine?.threat ? undefined : position.id;
  return (
    <ol class="lines" style={{ '--lines': engine?.room ?? preferences.lines }} aria-label="Engine lines">
      {shown.current?.lines.slice(0, preferences.lines).map((line, index) => (
        <li key={index}>
          <ScoreChip score={line.score} />
          {line.moves.length > 0 && <Line line={line} positionId={positionId} onPreview={onPreview} />}
          {line.moves.length > 0 && positionId !== undefined && (
            <IconButton
              icon="add"
              label={`Add line ${index + 1} to the PGN`}
              onClick={() => send({ type: 'add-line', positionId, moves: uciOf(line) })}
            />
          )}
        </li>
      ))}
      {engine?.error && <li class="error">{engine.error}</li>}
      {position.outcome && !engine?.lines.length && <li>{position.outcome}</li>}
    </ol>
  );
}

function Controls({ position, engine, preferences }: Props) {
  const searching = engine?.status === 'searching';
  const over = position.legalMoves.length === 0;
  return (
    <div class="actions">
      <IconButton
        icon="threat"
        label="Show the threat"
        shortcut="X"
        pressed={engine?.threat ?? false}
        disabled={over || position.diagram.check !== undefined}
        onClick={() => send({ type: 'threat' })}
      />
      <IconButton
        icon="deeper"
        label="Go deeper"
        shortcut="D"
        disabled={over}
        onClick={() => send({ type: 'deeper' })}
      />
      {preferences.engine === 'paused' && !searching ? (
        <IconButton icon="play" label="Resume" shortcut="P" onClick={() => prefer({ engine: 'on' })} />
      ) : (
        <IconButton icon="pause" label="Pause" shortcut="P" onClick={() => prefer({ engine: 'paused' })} />
      )}
      <select
        aria-label="Number of lines"
        value={preferences.lines}
        onChange={(event) => prefer({ lines: Number(event.currentTarget.value) })}
      >
        {[1, 2, 3, 4, 5].map((count) => (
          <option key={count} value={count}>
            {count === 1 ? '1 line' : `${count} lines`}
          </option>
        ))}
      </select>
    </div>
  );
}

export function EnginePanel(props: Props) {
  const { position, engine, preferences } = props;
  const visible = preferences.engine !== 'hidden';
  const score = engine?.lines[0]?.score;
  const over = visible && position.legalMoves.length === 0;
  return (
    <section class="engine card" aria-label="Engine" data-status={engine?.status}>
      <header>
        <button
          type="button"
          class="switch"
          role="switch"
          aria-checked={visible}
          aria-label="Engine"
          title="Show or hide the engine (L)"
          onClick={() => send({ type: 'toggle-engine' })}
        />
        {visible && (
          <strong class={engine?.threat ? 'score threat' : 'score'} title={score?.words}>
            {score?.text ?? (over ? position.storedScore?.text : undefined)}
          </strong>
        )}
        <div class="engine-status">
          <span>{visible ? (engine?.threat ? 'Threat' : engine?.name) : 'Engine hidden'}</span>
          <span class="muted">{over ? 'Game over' : statusOf(engine, preferences)}</span>
        </div>
        {visible && <Controls {...props} />}
      </header>
      {visible && <Lines {...props} />}
    </section>
  );
}
