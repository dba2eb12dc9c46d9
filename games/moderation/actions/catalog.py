"""The actions by what they act on, in the order of their buttons."""

from typing import Any

from games.moderation.actions import cases, clubs, links, players, recovery, rollback, site, tables
from games.moderation.actions.base import Action

Actions = list[type[Action[Any]]]

ON_TABLE: Actions = [
    *(tables.Resume, tables.Pause, tables.Extend, tables.ForceMove, tables.Excuse),
    *(tables.LockChat, tables.UnlockChat, tables.RemoveTitle),
    *(rollback.RollBack, tables.HandToBot, tables.HandOver, tables.End, tables.Void, tables.Look),
]
ON_MESSAGE: Actions = [tables.HideMessage, tables.ShowMessage]
ON_PLAYER: Actions = [
    *(players.Warn, players.Mute, players.Rename, players.Suspend, players.Lift),
    *(players.Appoint, recovery.MakeRecoveryLink, players.Erase),
]
ON_CLUB: Actions = [clubs.Rewrite, clubs.AppointOrganizer, clubs.Close]
ON_REPORT: Actions = [cases.Dismiss, cases.Uphold]
ON_APPEAL: Actions = [cases.GrantAppeal, cases.RefuseAppeal]
ON_SITE: Actions = [site.PostBanner, site.RemoveBanner, site.AddTime, links.MakeLink]
ON_LINK: Actions = [links.WithdrawLink]

BY_CODE = {
    each.code: each for each in ON_TABLE + ON_MESSAGE + ON_PLAYER + ON_CLUB + ON_REPORT + ON_APPEAL + ON_SITE + ON_LINK
}
