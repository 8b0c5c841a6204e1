import type * as vscode from 'vscode';
import * as language from '../language/locate';
import { documentOf } from './documents/document';

export type { Located } from '../language/locate';
/** @deprecated Use language/locate. */
export const locate = (document: vscode.TextDocument, offset: number) => language.locate(documentOf(document), offset);
