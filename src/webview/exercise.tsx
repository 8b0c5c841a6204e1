import type { ExerciseView } from '../board/protocol';
import { IconButton } from './controls/icon';
import { send } from './host';

const SHORTCUTS: Readonly<Record<string, string>> = { hint: 'Shortcut: H' };

/** The question or the verdict of a retry or a drill. */
export function Exercise({ exercise }: { exercise: ExerciseView }) {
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
