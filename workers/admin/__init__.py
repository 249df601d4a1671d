"""What a workspace's admins control. The front door checks the role; every change here leaves an audit entry."""
