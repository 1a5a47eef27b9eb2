// The frameworks that Throughline knows. Where two could classify a declaration or read a call, the earlier decides.
import { CSHARP } from './csharp';
import { DART } from './dart';
import { classModels } from './data/class-models';
import { drizzle } from './data/drizzle';
import { prisma } from './data/prisma';
import { eiffelJoins } from './eiffel/joins';
import type { Framework } from './framework';
import { GO } from './go';
import { JAVA } from './java';
import { nestMessages } from './nest/messages';
import { nest } from './nest/nest';
import { next } from './next/next';
import { PYTHON } from './python';
import { react } from './react/react';
import { stores } from './react/stores';
import { fetchApi } from './requests/fetch';
import { honoClient } from './requests/hono-client';
import { httpClients } from './requests/http-clients';
import { requestsPlugin } from './requests/plugin';
import { queryCaches } from './requests/query-caches';
import { rtkQuery } from './requests/rtk-query';
import { httpRouters } from './routers/http-routers';
import { trpc } from './routers/trpc';
import { angular } from './screens/angular';
import { links } from './screens/links';
import { reactRouter } from './screens/react-router';
import { routeModules } from './screens/route-modules';
import { singleFileComponents } from './screens/single-file';
import { tanstackRouter } from './screens/tanstack-router';

const LIBRARIES: readonly Framework[] = [
  prisma,
  drizzle,
  classModels,
  nest,
  nestMessages,
  singleFileComponents,
  httpRouters,
  trpc,
  angular,
  stores,
  rtkQuery,
  react,
  next,
  reactRouter,
  routeModules,
  tanstackRouter,
  fetchApi,
  httpClients,
  honoClient,
  queryCaches,
  links,
  ...DART,
  ...PYTHON,
  ...GO,
  ...JAVA,
  ...CSHARP,
  eiffelJoins,
];

export const FRAMEWORKS: readonly Framework[] = [
  ...LIBRARIES,
  requestsPlugin(LIBRARIES.filter(({ requests }) => requests)),
];
