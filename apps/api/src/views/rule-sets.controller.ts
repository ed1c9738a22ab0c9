import { flag, isOutside, OptionalField, Rulebook } from '@ledger/rulebook';
import { Controller, Get, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Access } from '../auth/access.js';
import { pageThrough } from '../http/pagination.js';
import { listShape, TextCursorQuery } from '../http/queries.js';
import { answerList } from '../lists/answer-list.js';
import { Operation, Tag } from '../openapi/operation.js';
import { DescribedRuleSet, describeRuleSet } from './rule-set-view.js';

class RuleSetsQuery extends TextCursorQuery {
  @OptionalField(flag, 'Only those that were loaded with `--rules`, or only the others') outside?: boolean;
}

@Controller('v1/rulesets')
@Tag('Server')
export class RuleSetsController {
  private readonly described = new Map<string, ReturnType<typeof describeRuleSet>>();

  constructor(private readonly rulebook: Rulebook) {}

  @Get()
  @Access('any')
  @Operation({
    summary: 'The games and read models on this server, with the shapes of their views',
    response: listShape(DescribedRuleSet),
  })
  listRuleSets(@Res({ passthrough: true }) reply: FastifyReply, @Query() query: RuleSetsQuery) {
    const { rulebook, described } = this;
    const wanted = rulebook.ruleSets.filter((one) => (query.outside ?? isOutside(one)) === isOutside(one));
    return answerList(reply, query, { name: 'rulesets', item: DescribedRuleSet }, (page) =>
      pageThrough(wanted, page, {
        item(ruleSet) {
          const description = described.get(ruleSet.name) ?? describeRuleSet(ruleSet, rulebook);
          described.set(ruleSet.name, description);
          return description;
        },
        cursor: ({ name }) => name,
      }),
    );
  }
}
