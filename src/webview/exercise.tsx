import type { BoardView, ExerciseView } from '../board/protocol';
import { PlayBoard } from './board/play-board';
import { Stage, Toolbar } from './board/stage';
import { IconButton } from './controls/icon';
import { type MenuPlace, placeUnder } from './controls/menu';
import { Fields } from './fields';
import { send } from './host';

const SHORTCUTS: Readonly<Record<string, string>> = { hint: 'Shortcut: H' };

/** The question or the verdict of a retry or a drill. */
function Question({ exercise }: { exercise: ExerciseView }) {
  const { kind, name, count, stage, title, detail, note, buttons } = exercise;
  return (
    <section class={`exercise ${kind} card`} aria-label={name} data-stage={stage}>
      <header>
        <span>{name}</span>
        <span class="muted">{count}</span>
        <IconButton
          icon="close"
          label="Stop"
          shortcut="Esc"
          onClick={() => send({ type: 'exercise', action: 'stop' })}
        />
      </header>
      <div role="status">
        <h2>{title}</h2>
        <p>{detail}</p>
      </div>
      <footer>
        {buttons.map(({ action, label, isMain, isWaiting }) => (
          <button
            key={action}
            type="button"
            class={isMain ? 'button' : 'button secondary'}
            title={isMain ? 'Shortcut: Space' : SHORTCUTS[action]}
            aria-disabled={isWaiting}
            onClick={() => send({ type: 'exercise', action })}
          >
            {label}
          </button>
        ))}
      </footer>
      {note && <p class="muted">{note}</p>}
    </section>
  );
}

interface Props {
  exercise: ExerciseView;
  view: BoardView;
  onMenu: (place: MenuPlace) => void;
}

export function Exercise({ exercise, view: { position, preferences }, onMenu }: Props) {
  return (
    <>
      <div class="column board-column">
        <Stage position={position} orientation={preferences.orientation} gauged={false}>
          <PlayBoard position={position} orientation={preferences.orientation} />
        </Stage>
        <Toolbar position={position} onMenu={(event) => onMenu(placeUnder(event, 'board'))} />
      </div>
      <div class="column side-column">
        <Question exercise={exercise} />
        <Fields positionId={position.id} fen={position.fen} />
      </div>
    </>
  );
}
