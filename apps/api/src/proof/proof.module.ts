import { Forks, Ledger } from '@ledger/ledger';
import type { EventStore } from '@ledger/store';
import { Module } from '@nestjs/common';
import { STORE } from '../storage/storage.module.js';
import { ForkLimit } from './fork-limit.js';
import { ForksController } from './forks.controller.js';
import { ProofController } from './proof.controller.js';

/** Verification, and the copies that keep their proofs: exports, imports and forks. */
@Module({
  controllers: [ProofController, ForksController],
  providers: [
    ForkLimit,
    {
      provide: Forks,
      inject: [Ledger, STORE],
      useFactory: (ledger: Ledger, store: EventStore) => new Forks(ledger, store),
    },
  ],
})
export class ProofModule {}
