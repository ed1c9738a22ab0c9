import com.example.ApiProviders;
import com.example.model.*;
import com.example.params.*;
import com.example.providers.NoExplodeCollectionParamConverterProvider;
import com.example.spec.*;
import com.example.support.NoExplodeList;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;
import java.util.function.Supplier;
import javax.ws.rs.*;
import javax.ws.rs.client.*;
import javax.ws.rs.core.MediaType;
import org.jboss.resteasy.client.jaxrs.ResteasyWebTarget;

/**
 * Plays through the generated client, and prints what it reads as one JSON object. It takes the server's URL, the admin
 * key, and keys of other campaigns to read.
 */
public class Evening {
  static final ObjectMapper JSON =
      new ApiProviders.MyJacksonJaxbJsonProvider().locateMapper(Event.class, MediaType.APPLICATION_JSON_TYPE);
  static final Map<String, Object> seen = new LinkedHashMap<>();
  static String url;

  /** As in the manual. */
  static List<?> tolerantProviders() {
    var provider = new ApiProviders.MyJacksonJaxbJsonProvider();
    provider.locateMapper(Event.class, MediaType.APPLICATION_JSON_TYPE)
        .disable(DeserializationFeature.FAIL_ON_INVALID_SUBTYPE)
        .enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL);
    return List.of(provider, new NoExplodeCollectionParamConverterProvider());
  }

  static ResteasyWebTarget server(String key, List<?> providers) {
    Client client = ClientBuilder.newClient();
    providers.forEach(client::register);
    client.register((ClientRequestFilter) request -> request.getHeaders().add("Authorization", "Bearer " + key));
    return (ResteasyWebTarget) client.target(url);
  }

  static <Api> Api api(Class<Api> spec, String key) {
    return server(key, ApiProviders.defaultProviders()).proxy(spec);
  }

  /** What a call gives, or the class of what it throws. */
  static Object attempt(Supplier<Object> call) {
    try {
      return call.get();
    } catch (RuntimeException failure) {
      return kind(failure);
    }
  }

  static Object typed(Object event) {
    boolean sealed = ((Map<?, ?>) event).containsKey("sealed");
    return sealed ? JSON.convertValue(event, SealedEvent.class) : JSON.convertValue(event, Event.class);
  }

  static String kind(Object value) {
    return value.getClass().getSimpleName();
  }

  static String describe(Entry entry) {
    return kind(entry.getCommand()) + entry.getEvents().stream().map(event -> kind(typed(event))).toList();
  }

  static void play(String id, String key) {
    var commands = api(CommandsOfEveryCampaignApiSpec.class, key);
    commands.sendCharacterCreate(new SendCharacterCreateParams().campaign(id), new CharacterCreateInput().name("Corwin").hitPoints(40));
    var roll = new SendDiceRollParams().campaign(id);
    Entry entry = commands.sendDiceRoll(roll, new DiceRollInput().formula("1d20+1dF+5").rolled(Map.of("roll", List.of(17, -1))));
    DiceRolledData dice = ((DiceRolledEvent) typed(entry.getEvents().get(0))).getData();
    seen.put("total", dice.getTotal());
    seen.put("sides", dice.getDice().stream().map(die -> die.getSides()).toList());
    commands.sendDiceRoll(roll, new DiceRollInput().formula("1d6").visibility(DiceRollInput.VisibilityEnum.BLIND));
    commands.sendCharacterDamage(new SendCharacterDamageParams().campaign(id), new CharacterDamageInput().character("corwin").amount(8));

    var characters = api(CharactersApiSpec.class, key);
    var corwin = new GetCharacterParams().campaign(id).id("corwin");
    seen.put("hitPoints", characters.getCharacter(corwin).getHitPoints().get().getCurrent());
    seen.put("hitPointsBefore", characters.getCharacter(corwin.at(entry.getSeq())).getHitPoints().get().getCurrent());

    try {
      commands.sendCharacterSpendXp(new SendCharacterSpendXpParams().campaign(id), new CharacterSpendXpInput().character("corwin").amount(5));
    } catch (WebApplicationException refusal) {
      Problem problem = refusal.getResponse().readEntity(Problem.class);
      seen.put("refusal", problem.getStatus() + " " + problem.getCode());
    }
  }

  static void readAsPlayer(String id, String gmKey) {
    var ana = new AddMemberInput().name("Ana").role(AddMemberInput.RoleEnum.PLAYER);
    String key = api(MembersApiSpec.class, gmKey).addMember(new AddMemberParams().campaign(id), ana).getKey();
    var history = api(HistoryApiSpec.class, key);
    var entries = history.listEntries(new ListEntriesParams().campaign(id)).getItems();
    seen.put("entries", entries.stream().skip(1).map(Evening::describe).toList());
    var types = new NoExplodeList<>(List.of("dice.rolled", "character.*"));
    var events = history.listEvents(new ListEventsParams().campaign(id).type(types)).getItems();
    seen.put("events", events.stream().map(Evening::kind).toList());
  }

  static void readFiles(String id, String key) throws Exception {
    var asCsv = new ListCharactersParams().campaign(id).format(ListCharactersFormatEnum.CSV);
    seen.put("csvByMethod", attempt(() -> api(CharactersApiSpec.class, key).listCharacters(asCsv)));
    var characters = server(key, ApiProviders.defaultProviders()).path("v1/campaigns/" + id + "/characters");
    seen.put("csv", characters.queryParam("format", "csv").request().get(String.class));
    byte[] tables = api(HistoryApiSpec.class, key).getTables(new GetTablesParams().campaign(id));
    Files.write(Paths.get("tables.sqlite"), tables);
  }

  /** A filter stands in for a later release: it gives a new name to an event's type, and to a value of an enum. */
  static List<Object> readLaterRelease(String id, String key, List<?> providers) {
    var server = server(key, providers).register((ClientResponseFilter) (request, response) -> {
      String body = new String(response.getEntityStream().readAllBytes())
          .replace("\"dice.rolled\"", "\"dice.juggled\"").replaceAll("\"n?pc\"", "\"ghost\"");
      response.setEntityStream(new ByteArrayInputStream(body.getBytes()));
    });
    var events = new ListEventsParams().campaign(id).type(new NoExplodeList<>(List.of("dice.rolled", "character.numbered")));
    var corwin = new GetCharacterParams().campaign(id).id("corwin");
    return Arrays.asList(
        attempt(() -> server.proxy(HistoryApiSpec.class).listEvents(events).getItems().stream()
            .map(event -> event == null ? null : kind(event)).toList()),
        attempt(() -> server.proxy(CharactersApiSpec.class).getCharacter(corwin).getKind()));
  }

  static void readOutsideGame(String id, String key) {
    var almanac = api(OddShapesApiSpec.class, key).getOddAlmanac(new GetOddAlmanacParams().campaign(id));
    seen.put("almanac", List.of(kind(almanac.getWeather()), kind(almanac.getOmen()), kind(almanac.getHaul()), almanac.getDepth().get(),
        almanac.getGrains(), almanac.getHouse().getRooms().get(0).getName()));
  }

  /** The class of each event of a campaign, by the entries and by the list of events. */
  static Map<String, Object> readAll(String key) {
    String id = key.substring(0, key.indexOf('.'));
    var history = api(HistoryApiSpec.class, key);
    var entries = history.listEntries(new ListEntriesParams().campaign(id).limit(1000)).getItems();
    var events = history.listEvents(new ListEventsParams().campaign(id).limit(1000)).getItems();
    var sheets = api(CharactersApiSpec.class, key).listCharacters(new ListCharactersParams().campaign(id)).getItems();
    return Map.of(
        "entries", entries.stream().flatMap(entry -> entry.getEvents().stream()).map(event -> kind(typed(event))).toList(),
        "events", events.stream().map(Evening::kind).toList(),
        "characters", sheets.stream().map(sheet -> sheet.getName()).toList());
  }

  /** Calls each GET that needs only a campaign and answers with JSON, and gives the names of those that were answered. */
  static List<String> readViews(String key) {
    var answered = new ArrayList<String>();
    for (Class<?> spec : List.of(CampaignsApiSpec.class, CharactersApiSpec.class, CommandsOfEveryCampaignApiSpec.class,
        DonnerjackApiSpec.class, EthnisApiSpec.class, HistoryApiSpec.class, MembersApiSpec.class,
        ProofAndCopiesApiSpec.class, SessionsApiSpec.class, TrumpApiSpec.class, WebhooksApiSpec.class)) {
      Object api = api(spec, key);
      for (var method : spec.getMethods()) {
        if (!method.isAnnotationPresent(GET.class) || !method.getReturnType().getPackageName().endsWith(".model")) continue;
        String path = spec.isAnnotationPresent(Path.class) ? spec.getAnnotation(Path.class).value() : "";
        if (method.isAnnotationPresent(Path.class)) path += method.getAnnotation(Path.class).value();
        if (path.chars().filter(letter -> letter == '{').count() != 1) continue;
        try {
          Object params = method.getParameterTypes()[0].getConstructor().newInstance();
          params.getClass().getMethod("campaign", String.class).invoke(params, key.substring(0, key.indexOf('.')));
          method.invoke(api, params);
          answered.add(method.getName());
        } catch (ReflectiveOperationException failure) {
          if (!(failure.getCause() instanceof ClientErrorException refusal)) throw new AssertionError(method.getName(), failure);
          refusal.getResponse().close();
        }
      }
    }
    return answered;
  }

  public static void main(String[] args) throws Exception {
    url = args[0];
    var input = new CreateCampaignInput().name("Java");
    FoundedCampaign campaign = api(CampaignsApiSpec.class, args[1]).createCampaign(null, input);
    play(campaign.getId(), campaign.getKey());
    readAsPlayer(campaign.getId(), campaign.getKey());
    readFiles(campaign.getId(), campaign.getKey());
    seen.put("later", readLaterRelease(campaign.getId(), campaign.getKey(), ApiProviders.defaultProviders()));
    seen.put("laterTolerant", readLaterRelease(campaign.getId(), campaign.getKey(), tolerantProviders()));
    readOutsideGame(campaign.getId(), campaign.getKey());
    seen.put("others", Arrays.stream(args).skip(2).map(Evening::readAll).toList());
    seen.put("views", Arrays.stream(args).skip(2).flatMap(key -> readViews(key).stream()).distinct().toList());
    System.out.println(JSON.writeValueAsString(seen));
  }
}
