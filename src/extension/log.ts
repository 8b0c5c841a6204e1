import * as vscode from 'vscode';

/** The "Plyline" channel of the Output panel. Its level is set with "Developer: Set Log Level...". */
export const log: vscode.LogOutputChannel = vscode.window.createOutputChannel('Plyline', { log: true });
