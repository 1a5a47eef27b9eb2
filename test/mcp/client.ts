// The official client on a built server.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';

export async function connectWith(launch) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport(launch));
  onTestFinished(() => client.close());
  const call = async (name, input = {}) => {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    return { text: content[0].text, isError };
  };
  return { client, call };
}

export const connect = (...args) => connectWith({ command: process.execPath, args });
