// Serves the explorer from the engines of the workspace's folders.
import * as vscode from 'vscode';
import { locationsOf } from '../locations';
import { locateFile } from '../project-files';
import type { Projects } from '../projects';
import { openOld } from '../review/old-text';
import type { CursorFollower } from './cursor-follower';
import type { GraphSource } from './graph-source';
import { showLine } from './show-line';

export function liveSource(projects: Projects, cursor: CursorFollower): GraphSource {
  return {
    statuses: () => projects.statuses,
    picture: async (project, view) => projects.get(project).engine.picture(view),
    search: async (project, query, options) => projects.get(project).engine.search(query, options),
    compare: async (project) => vscode.commands.executeCommand('throughline.diffSnapshot', undefined, project),
    async open({ project: id, subject }, site, column) {
      if (site.isOld && subject.kind === 'diff') return openOld(id, subject, site, column);
      const project = projects.get(id);
      await locateFile(project.folder.uri.fsPath, site.file);
      const [{ uri, range }] = (await locationsOf(project, [site])) as [vscode.Location];
      await cursor.ignoring(() => showLine(uri, range.start.line + 1, column));
    },
  };
}
