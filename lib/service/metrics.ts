import { Counter, exponentialBuckets, Gauge, Histogram, type Registry } from 'prom-client';
import { REASONS, type Reason } from '../verifier/index.js';
import type { Capacity } from './capacity.js';
import type { Role } from './keys.js';

export interface Metrics {
  countRequest(operation: string, status: number, seconds: number): void;
  countDecision(outcome: Reason | 'accepted'): void;
}

/** Every label takes its values from a fixed list, never from a request. */
export function createMetrics(registry: Registry, capacities: Record<Role, Capacity>): Metrics {
  const registers = [registry];
  const requests = new Histogram({
    name: 'voxproof_request_seconds',
    help: 'Time from the headers of a request to its answer',
    labelNames: ['operation', 'status'],
    buckets: exponentialBuckets(0.001, 2, 15),
    registers,
  });
  const decisions = new Counter({
    name: 'voxproof_decisions_total',
    help: 'Verifications, by "accepted" or the reason for rejection',
    labelNames: ['outcome'],
    registers,
  });
  for (const outcome of ['accepted', ...Object.keys(REASONS)]) decisions.inc({ outcome }, 0);

  const gauge = (name: string, help: string, field: 'pending' | 'heldBytes'): Gauge =>
    new Gauge({
      name,
      help,
      labelNames: ['key'],
      registers,
      collect() {
        for (const [key, capacity] of Object.entries(capacities)) this.set({ key }, capacity[field]);
      },
    });
  gauge('voxproof_pending_requests', 'Requests that have arrived whole and await their answer', 'pending');
  gauge('voxproof_body_bytes', 'Memory held for the bodies of requests', 'heldBytes');

  return {
    countRequest: (operation, status, seconds) => requests.observe({ operation, status }, seconds),
    countDecision: (outcome) => decisions.inc({ outcome }),
  };
}
