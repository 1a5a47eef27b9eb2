// The MCP server alone, as the editor starts it: its one argument is the project's folder.
import { failureMessage } from '../operations/failure';
import { serve } from './serve';

serve(process.argv[2] ?? '.', false).catch((error) => {
  console.error(failureMessage(error));
  process.exitCode = 1;
});
