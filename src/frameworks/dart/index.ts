import type { Framework } from '../framework';
import { autoRoute } from './auto-route';
import { callables } from './callables';
import { getIt } from './get-it';
import { goRouter } from './go-router';
import { httpClients } from './http-clients';
import { navigator } from './navigator';
import { state } from './state';
import { uris } from './uris';
import { widgets } from './widgets';

export const DART: Framework[] = [callables, uris, state, widgets, getIt, httpClients, goRouter, autoRoute, navigator];
