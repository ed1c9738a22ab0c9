/** 1,024 words, of which no two differ by one letter. Every release must give the same words, so none may change. */
export const WORD_LIST = `
abbey acorn acrobat actor admiral airport album alchemy alcove almanac almond alpaca alphabet amulet anchor
angel ankle antelope antler anvil apple apricot apron arcade archer arctic arena armchair arrow artist athlete
atlas atom attic auction aurora autumn avenue avocado baboon backpack bacon badger bagel bagpipe bakery
balcony ballad balloon bamboo banana bandage bandit banjo banner banquet barber bargain barley barrel basil
basket bassoon bathtub battery beaver bedroom beehive beetle bellows bench bicycle biscuit bishop bison
blanket blizzard blossom bobcat bonfire bonnet bonus bookcase border bottle bounty bracelet bramble branch
breeze brick bridge broccoli bronze broom brother bubble bucket buffalo bugle builder bulldog bundle bungalow
burglar burrito butcher butler button buzzard cabbage cabin cable cactus calendar camel camera campfire canal
canary candle canoe canteen canvas canyon capsule captain caramel caravan cargo carnival carpet carriage
cartoon cashew castle catapult catfish cauldron cavalry cavern cedar celery cello cement centaur century chalk
chamber channel chapel chapter charcoal chariot cheddar cheese cheetah chemist cherry chestnut chicken chimney
chipmunk chisel chorus church cider cinema circle circus citadel citizen citrus cliff climate clinic cloak
closet cloud clover clown coach cobalt cobbler cobra cobweb coconut coffee college column comedy comet compass
computer concert condor convoy cookie copper corner cosmos costume cottage cotton cougar country cousin cowboy
coyote cradle crayon crescent cricket crimson crumb crystal cuckoo cucumber cupcake curfew curtain cushion
custard cutlass cyclone cylinder daffodil dagger daisy dancer daylight decade decoy denim dentist desk detour
diagram diamond diary diesel dinner dinosaur diploma distance doctor dolphin domino donkey dormouse dozen
dragon drama dream drizzle druid drummer duchess duckling duet dumpling dungeon dustpan dwarf dynamo eagle
earring easel echo eclipse editor eggshell elbow embassy emblem emerald emperor empire energy engine envelope
episode equator errand escort estate estuary evening exile expert explorer eyebrow fabric factory falafel
falcon family fanfare farmer feather fence ferret fiction fiddle finger firefly flamingo flannel flask fleece
flint florist flute folder folklore football forest forklift formula fortune fossil fountain foxglove fragment
freckle freezer friend frigate frost fruit fudge funnel furnace future gadget galaxy galleon gallery garage
garden garland garlic gateway gazebo gazelle gecko gemstone general genius gerbil ghost giant giraffe glacier
glider glitter globe goblin goggles goldfish gondola goose gorilla gossip governor grammar granite gravel
gravity griffin grocer grotto guardian guava guitar gymnast habit haddock haircut halibut hallway hamlet
hammer hammock hamster handbag harmony harness harpoon harvest hatchet hazelnut headline helium helmet herald
hermit hero herring hexagon hickory highway hilltop hippo history hobby hockey holiday honey horizon hornet
hospital hotel hunter hurdle husband husky hyacinth hydra hydrogen hyena iceberg icicle idea igloo iguana
image incense index indigo infant inkwell insect inventor iris iron island ivory jackal jackdaw jacket jaguar
janitor jasmine javelin jersey jester jigsaw joker journal journey jubilee juggler juice jukebox jumper
junction jungle juniper jury kangaroo karate kayak kennel kestrel ketchup kettle keyboard keyhole kidney
kimono kingdom kiosk kitchen kitten kiwi knife knuckle koala kraken label ladder lagoon landlord language
lantern laptop laser lasso lattice laundry laurel lavender lawyer leaflet lecture legend lemon lentil leopard
lettuce library lilac lily limerick linen lion liquid lizard llama lobster locust lodge lollipop lottery lotus
lounge luggage lullaby lumber lunch lyric macaroni machine mackerel magazine magic magnet magnolia magpie
mahogany mailbox mallet mammoth manager mandolin mango mansion maple marathon marble margin marigold market
marsh mascot mason mattress meadow mechanic melody melon memory menu merchant mercury mermaid message meteor
midnight million mineral minnow miracle mirror mischief model molecule moment mongoose monk monocle monsoon
monster monument morning mosaic mosquito moth motor muffin museum mushroom music musket mustang mystery napkin
narwhal nation nature navy nebula necklace nectar needle neon nephew network nickel ninja nitrogen nomad
noodle north nostril novel nugget nursery nutmeg nylon oasis oatmeal obelisk oboe observer ocean octagon
octopus office ogre ointment olive omen onion opal opera opinion oracle orange orbit orchard organ origami
osprey ostrich otter outlaw outpost overcoat owl oxygen oyster package paddle padlock pagoda painter palace
paladin pamphlet pancake panda panther papaya paper paprika parade parasol parcel parrot parsley parsnip
partner pasta pastry patio pattern pavilion peacock peanut pebble pelican pencil pendulum penguin penny pepper
perfume pheasant phoenix photo piano piccolo picnic picture pigeon piglet pilgrim pillow pilot pioneer pirate
piston pizza planet plastic platform platypus pocket poem police pollen poncho pony popcorn porridge portal
potato potion powder prairie pretzel princess prism promise pudding pulley puma pumpkin puppet purple puzzle
pyramid python quail quarry quarter queen quilt quiver rabbit raccoon radar radio radish railway rainbow
raisin rampart ranger rascal raven ravine ravioli recipe referee relic remedy reptile republic rhino rhubarb
rhythm ribbon ripple ritual river robin robot rodeo rooftop rooster rowboat rubber ruby rudder ruler runway
saffron saga sailor salad salmon sandal sandwich sapling sapphire sardine satchel saucer sausage savanna
sawdust scabbard scaffold scarf scarlet scholar school science scooter scorpion scout screen scroll sculptor
seagull seashell season seaweed secret senator sentry sequel sergeant serpent sesame shadow shampoo shark
shelter shepherd sheriff shield shoelace shovel shrimp shuttle signal silence silver siren sister sketch skunk
sleeve slipper sloth smoke smuggler snail snorkel soda soldier solstice soprano spaniel sparrow spatula sphinx
spider spinach spiral sponge spoon spring sprout squadron square squid squirrel stadium stallion stamp
starfish station statue steeple stencil stirrup stomach storm street student studio subway sugar sultan summer
sundial sunset surgeon sushi swallow swan sweater symphony syrup tablet taco tadpole tandem tapestry target
tattoo taxi teacher teapot teaspoon temple tennis tentacle termite terrace textbook thicket thimble thistle
thousand throat thunder tiger timber titanium toaster tofu tomato tomorrow toolbox topaz torch tornado torpedo
tortoise toucan tourist towel tractor traffic trapdoor trapeze treasure treaty trellis triangle trident
trinket tripod trolley trophy trousers trout truffle trumpet tsunami tuba tugboat tulip tundra tunic turbine
turkey turnip turtle tuxedo tweezers typhoon ukulele umbrella uncle unicorn uniform uranium urchin utensil
utopia vacation vacuum valley vampire vanilla vault vehicle velvet veranda verdict vessel veteran viaduct
victory video village vinegar violin viper visitor vitamin volcano volume vortex voucher voyage vulture waffle
wagon waiter walnut walrus waltz wardrobe warlock warrior wasp wedding weekend werewolf wheat whisper wildcat
windmill window winter wisdom wishbone witness wolf wombat woodland workshop wreath wrench yacht yard yellow
yeti yoga zebra zenith zigzag zinc zipper zodiac zombie
`;
