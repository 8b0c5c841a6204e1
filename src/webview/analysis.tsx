import { useState } from 'preact/hooks';
import type { BoardView, Diagram, EngineView, FromTo, Tab } from '../board/protocol';
import { hasGames, tabOf } from './actions';
import { PlayBoard } from './board/play-board';
import { Stage, Toolbar } from './board/stage';
import { IconButton } from './controls/icon';
import { type MenuPlace, placeUnder } from './controls/menu';
import { Depths } from './engine/depths';
import { EnginePanel } from './engine/engine';
import { Explanation, explainedShapes } from './engine/explanation';
import { SearchTree } from './engine/search-tree';
import { Explorer } from './explorer';
import { Fields } from './fields';
import { prefer, send } from './host';
import type { Layout } from './layout';
import { GameList } from './moves/game-list';
import { Moves } from './moves/moves';
import { NotesEditor } from './moves/notes';
import { Figures, Review } from './review/review';
import { type TabPage, Tabs } from './tabs';

/** State that is forgotten when the position changes. */
function useForPosition<Value>(positionId: number): [Value | undefined, (value: Value | undefined) => void] {
  const [held, setHeld] = useState<{ positionId: number; value?: Value }>();
  return [held?.positionId === positionId ? held.value : undefined, (value) => setHeld({ positionId, value })];
}

interface Props {
  view: BoardView;
  engine?: EngineView;
  layout: Layout;
  /** Whether the comment box is open. */
  editing: boolean;
  setEditing: (editing: boolean) => void;
  onMenu: (place: MenuPlace) => void;
}

/** The page for a game, or a position from none. */
export function Analysis({ view, engine, layout, editing, setEditing, onMenu }: Props) {
  const { position, preferences, file } = view;
  const { orientation } = preferences;
  const [preview, setPreview] = useForPosition<Diagram>(position.id);
  const [pointed, setPointed] = useForPosition<FromTo>(position.id);
  const [pointedRow, setPointedRow] = useForPosition<string>(position.id);
  const tree = view.tree?.positionId === position.id ? view.tree : undefined;
  const explanation = view.explanation?.positionId === position.id ? view.explanation : undefined;
  const shown = tree?.selected ?? position;
  const gauged = preferences.engine !== 'hidden';
  // The comment box does not wait for the host to change the tab, or the first letters would work as shortcuts.
  const tab = editing ? 'moves' : tabOf(view);

  function chooseTab(chosen: Tab) {
    setEditing(false);
    prefer({ tab: chosen });
  }

  function openMoveMenu(event: MouseEvent) {
    event.preventDefault();
    onMenu({ menu: 'move', x: event.clientX, y: event.clientY });
  }

  const review = gauged ? view.review : null;
  const pages: Partial<Record<Tab, TabPage>> = {
    ...(file &&
      hasGames(view) && {
        games: { title: 'Games', content: <GameList key={file.uri} file={file} isLow={layout === 'stacked'} /> },
      }),
    moves: {
      title: 'Moves',
      content: (
        <>
          <Moves view={view} onMenu={openMoveMenu} />
          {editing && position.notes && (
            <NotesEditor notes={position.notes} positionId={position.id} onClose={() => setEditing(false)} />
          )}
        </>
      ),
    },
    explanation: {
      title: 'Explanation',
      short: 'Why',
      content: gauged ? (
        <Explanation explanation={explanation} onPoint={setPointedRow} />
      ) : (
        <p class="empty muted">The explanation is hidden with the engine.</p>
      ),
    },
    explorer: {
      title: 'Explorer',
      content: (
        <Explorer explorer={view.explorer} positionId={position.id} preferences={preferences} onPoint={setPointed} />
      ),
    },
    depths: {
      title: 'Depths',
      content: <Depths depths={view.depths} positionId={position.id} onPreview={setPreview} />,
    },
    tree: {
      title: 'Search tree',
      short: 'Tree',
      content: <SearchTree tree={tree} depth={preferences.treeDepth} />,
    },
  };
  const toolbar = (
    <Toolbar position={position} onMenu={(event) => onMenu(placeUnder(event, 'board'))}>
      {layout !== 'stacked' && (
        <IconButton
          icon="game"
          label="Play it out against the engine"
          shortcut="G"
          onClick={() => send({ type: 'play-out' })}
        />
      )}
      <IconButton
        icon="comment"
        label="Comment and glyphs"
        shortcut="C"
        pressed={editing}
        flagged={position.notes?.draft !== undefined}
        onClick={() => setEditing(!editing)}
      />
      <IconButton icon="edit" label="Edit this move" onClick={(event) => onMenu(placeUnder(event, 'move'))} />
    </Toolbar>
  );
  const reviewPanel = review && <Review review={review} view={view} />;
  const isWide = layout === 'wide';
  return (
    <>
      <div class="column board-column">
        <Stage
          position={shown}
          orientation={orientation}
          gauged={gauged}
          figuresOf={(color) => review?.points[0] && <Figures review={review} position={position} color={color} />}
          score={(shown === position && !engine?.threat && engine?.lines[0]?.score) || shown.storedScore}
        >
          <PlayBoard
            position={shown}
            engine={engine}
            orientation={orientation}
            preview={preview ?? tree?.selected?.diagram}
            pointed={tab === 'explorer' ? pointed : undefined}
            explained={explainedShapes(explanation, pointedRow)}
          />
        </Stage>
        {!isWide && toolbar}
        {!isWide && reviewPanel}
      </div>
      <div class="column side-column">
        <EnginePanel
          position={position}
          engine={engine}
          preferences={preferences}
          frozen={preview !== undefined}
          onPreview={setPreview}
        />
        <Tabs pages={pages} tab={tab} onChoose={chooseTab} />
        {isWide && reviewPanel}
        {isWide && toolbar}
        <Fields positionId={position.id} fen={shown.fen} />
      </div>
    </>
  );
}
