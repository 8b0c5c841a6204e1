import * as vscode from 'vscode';
import type { Effort } from '../../analysis/assess/effort';
import { rosterOf } from '../../analysis/players';
import { gamesOf } from '../../language/document-games';
import { escapeIcons } from '../../text/escape';
import { type Choices, readChoices } from './settings';
import { type Target, wholeFile } from './targets';

type Answer<Value> = vscode.QuickPickItem & { readonly value: Value };

/** Enough games to find the regulars in a collection. */
const GAMES_READ_FOR_NAMES = 200;

const EFFORT_ANSWERS: readonly Answer<Effort>[] = [
  { label: 'Quick', description: 'about three times faster; finds the plain blunders', value: 'quick' },
  { label: 'Normal', description: 'a few seconds a game', value: 'normal' },
  { label: 'Deep', description: 'about ten times slower', value: 'deep' },
];

/** Asks which games to annotate and how, for one run. The settings stay as they are. */
export async function askForRun(chosen: Target): Promise<{ target: Target; choices: Choices } | undefined> {
  const { document, indexes } = chosen;
  const { version } = document;
  const all = wholeFile(document);
  const scopes = [
    { label: indexes.length === 1 ? 'This game' : `The ${indexes.length} selected games`, value: chosen },
    { label: `All ${all.indexes.length} games`, value: all },
  ];
  const target = all.indexes.length === indexes.length ? chosen : await ask('Which games to annotate', scopes);
  const choices = target && document.version === version ? await askForChoices(target) : undefined;
  return target && choices && document.version === version ? { target, choices } : undefined;
}

async function askForChoices(target: Target): Promise<Choices | undefined> {
  const settings = readChoices(target.document);
  const whose = await ask('Whose moves to judge', whoseAnswers(target));
  if (!whose) return undefined;
  const efforts = EFFORT_ANSWERS.toSorted(
    (one, other) => Number(other.value === settings.effort) - Number(one.value === settings.effort),
  );
  const effort = await ask('Effort', efforts);
  if (!effort) return undefined;
  const everyMove = { label: 'Evaluations on every move', picked: settings.evaluations === 'all' };
  const variations = { label: 'Variations too', picked: settings.variations };
  const extras = await vscode.window.showQuickPick([everyMove, variations], {
    title: 'What to add',
    canPickMany: true,
  });
  if (!extras) return undefined;
  const evaluations = extras.includes(everyMove) ? 'all' : 'mistakes';
  return { ...whose, effort, evaluations, variations: extras.includes(variations) };
}

async function ask<Value>(title: string, answers: readonly Answer<Value>[]): Promise<Value | undefined> {
  return (await vscode.window.showQuickPick(answers, { title }))?.value;
}

function whoseAnswers({ document, indexes }: Target): Answer<Pick<Choices, 'side' | 'player'>>[] {
  const players = rosterOf(
    indexes.slice(0, GAMES_READ_FOR_NAMES).map((index) => gamesOf(document).textAt(index)),
  ).players();
  return [
    { label: 'Both sides', value: {} },
    { label: 'White', value: { side: 'white' } },
    { label: 'Black', value: { side: 'black' } },
    ...players.map(({ name: player }) => ({ label: escapeIcons(player), description: 'player', value: { player } })),
  ];
}
