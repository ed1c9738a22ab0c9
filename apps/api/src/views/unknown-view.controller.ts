import { Controller, Get, NotFoundException, Query } from '@nestjs/common';
import { Access } from '../auth/access.js';
import { CAMPAIGN } from '../auth/campaign-context.js';

/** Takes the paths that a game's views would have, so that the guards can tell when it is the game that is missing. */
@Controller(`${CAMPAIGN}/:game/:view`)
@Access('member-or-admin')
export class UnknownViewController {
  @Get(['', ':id'])
  showUnknown(@Query() _query: unknown): never {
    throw new NotFoundException();
  }
}
