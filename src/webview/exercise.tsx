import type { BoardView, ExerciseButton, ExerciseView } from '../board/protocol';
import { EXERCISE_KEYS } from './actions';
import { PlayBoard } from './board/play-board';
import { Stage, Toolbar } from './board/stage';
import { IconButton } from './controls/icon';
import { type MenuPlace, placeUnder } from './controls/menu';
import { Fields } from './fields';
import { send } from './host';
import { nameOfKey } from './keyboard';

function shortcutOf({ action, isMain }: ExerciseButton): string | undefined {
  const key = isMain ? ' ' : EXERCISE_KEYS[action];
  return key && `Shortcut: ${nameOfKey(key)}`;
}

/** The question or the verdict of a retry or a drill, or how a game against the engine stands. */
function Question({ exercise }: { exercise: ExerciseView }) {
  const { kind, name, count, stage, title, detail, note, buttons, strengths } = exercise;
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
      {strengths && (
        <fieldset class="strengths">
          <legend class="muted">Strength</legend>
          {strengths.map(({ action, label, isChosen }) => (
            <button
              key={action}
              type="button"
              aria-pressed={isChosen}
              onClick={() => send({ type: 'exercise', action })}
            >
              {label}
            </button>
          ))}
        </fieldset>
      )}
      <footer>
        {buttons.map(({ action, label, isMain, isWaiting }) => (
          <button
            key={action}
            type="button"
            class={isMain ? 'button' : 'button secondary'}
            title={shortcutOf({ action, label, isMain })}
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
