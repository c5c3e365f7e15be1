use super::*;

const SAID: [(&str, &str); 27] = [
    ("User lives in Porto.", "You live in Porto."),
    ("User was taught by User's aunt.", "You were taught by your aunt."),
    ("The user lives with their aunt.", "You live with your aunt."),
    ("User usually watches owls.", "You usually watch owls."),
    ("User doesn’t ski. User studies Thai.", "You don’t ski. You study Thai."),
    ("User no longer canoes.", "You no longer canoe."),
    ("User can't swim.", "You can't swim."),
    ("Ida rows with User.", "Ida rows with you."),
    ("Ida gave User flowers.", "Ida gave you flowers."),
    ("Ida thinks User works too hard.", "Ida thinks you work too hard."),
    ("User and Ida are cousins.", "You and Ida are cousins."),
    ("User's sister lives in Oslo and works nights.", "Your sister lives in Oslo and works nights."),
    ("User lives in Ghent and plays chess.", "You live in Ghent and play chess."),
    ("User runs, swims and fences.", "You run, swim and fence."),
    ("User has two kids, and also teaches at a school.", "You have two kids, and also teach at a school."),
    ("User is a welder but restores clocks.", "You are a welder but restore clocks."),
    ("User moved to Turku and is happy there.", "You moved to Turku and are happy there."),
    ("User likes films and plays.", "You like films and plays."),
    ("User keeps goats and hens at home.", "You keep goats and hens at home."),
    ("User has a son who rows and works in Cork.", "You have a son who rows and works in Cork."),
    ("User thinks Ida is kind and works hard.", "You think Ida is kind and works hard."),
    ("User walks two miles with their dog.", "You walk two miles with your dog."),
    ("User teaches children and their parents.", "You teach children and their parents."),
    ("User visits Ida and Bo at their farm.", "You visit Ida and Bo at their farm."),
    ("User taught themselves Welsh.", "You taught yourself Welsh."),
    ("User says they are tired.", "You say you are tired."),
    ("User works as a User Researcher on the user interface.", "You work as a User Researcher on the user interface."),
];

#[test]
fn the_user_is_addressed() {
    for (memory, said) in SAID {
        assert_eq!(addressed(memory), said);
    }
}

#[test]
fn other_voices_and_languages_stay() {
    for text in ["Ich arbeite als Tischlerin.", "I row.", "User wohnt seit Mai in der Stadt.", "Ida read “User Error”."]
    {
        assert_eq!(addressed(text), text);
    }
    assert_eq!(addressed("User's parents sold their house."), "Your parents sold their house.");
}

#[test]
fn a_correction_is_stored_in_the_memorys_voice() {
    for (earlier, typed, kept) in [
        ("User lives in Porto.", "You live in Braga.", "User lives in Braga."),
        ("User lives in Porto.", "You study in Braga and play chess.", "User studies in Braga and plays chess."),
        ("User rows.", "You walk to work and carry a flask.", "User walks to work and carries a flask."),
        ("User rows.", "You like tea and coffee the most.", "User likes tea and coffee the most."),
        ("User read Emma.", "You read Middlemarch.", "User read Middlemarch."),
        ("User likes tea.", "You like tea and cake.", "User likes tea and cake."),
        ("User skis.", "You don't ski, and you're glad.", "User doesn't ski, and User is glad."),
        ("User rows.", "You rowed and can't now.", "User rowed and can't now."),
        ("Mum rows.", "Your mum rows with you.", "User's mum rows with User."),
        ("User loves Jolene.", "You love All You Need Is Love.", "User loves All You Need Is Love."),
        ("User rows.", "User sculls.", "User sculls."),
        ("User wants you to be brief.", "You want you to be terse.", "User wants you to be terse."),
        ("You should be brief.", "You should be very brief.", "You should be very brief."),
    ] {
        assert_eq!(stored_voice(typed, earlier), kept);
    }
    for (memory, said) in SAID {
        assert_eq!(stored_voice(said, memory), memory);
    }
}
