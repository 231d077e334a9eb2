import { sweepEffect } from 'motes/node';

export const dynamic = 'force-static';

export async function GET() {
  const counts = [];
  const options = { seconds: 0.1, jobs: 2, vary: { 'emitters[0].bursts[0].count': [3, 5] } };
  await sweepEffect({ emitters: [{ bursts: [{ count: 1 }] }] }, { ...options, onRow: (row) => counts.push(row.count) });
  return Response.json(counts);
}
