// The namespaces that an SDK opens in every file. Projects put their extension methods there on purpose.
import type { Using } from '../../../languages/csharp/scope';

const SYSTEM =
  'System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks';
const HOSTING = 'Configuration DependencyInjection Hosting Logging'.replace(/\w+/g, 'Microsoft.Extensions.$&');
const WEB = 'Builder Hosting Http Routing'.replace(/\w+/g, 'Microsoft.AspNetCore.$&');

export const WEB_SDK = 'Microsoft.NET.Sdk.Web';

export function implicitUsings(sdk = ''): Using[] {
  const lists = [SYSTEM];
  if (/\.(Web|Worker|BlazorWebAssembly)\b|^Aspire\./i.test(sdk)) lists.push(HOSTING);
  if (/\.Web\b/i.test(sdk)) lists.push(WEB, 'System.Net.Http.Json');
  return lists.flatMap((list) => list.split(' ')).map((target) => ({ target }));
}
